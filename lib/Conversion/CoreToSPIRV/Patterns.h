//===- Patterns.h - Patterns to SPIR-V, by family ---------------*- C++ -*-===//

#ifndef PTX_CONVERSION_CORETOSPIRV_PATTERNS_H
#define PTX_CONVERSION_CORETOSPIRV_PATTERNS_H

#include "Flavor.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::simt {

/// A pattern that asks the flavour how to say things. It takes precedence over
/// an upstream pattern for the same op.
template <typename OpTy>
class FlavorPattern : public OpConversionPattern<OpTy> {
public:
  FlavorPattern(const TypeConverter &types, MLIRContext *context,
                Flavor &flavor)
      : OpConversionPattern<OpTy>(types, context, /*benefit=*/2),
        flavor(flavor) {}

  LogicalResult
  matchAndRewrite(OpTy op, typename OpTy::Adaptor adaptor,
                  ConversionPatternRewriter &rewriter) const final {
    ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
    Replacement values = lower(op, adaptor, builder);
    if (!values)
      return failure();
    rewriter.replaceOp(op, *values);
    return success();
  }

protected:
  /// A value for each result of the op, or nothing if it cannot be lowered.
  using Replacement = std::optional<SmallVector<Value, 2>>;
  static Replacement with(ValueRange values) { return {{values}}; }

  virtual Replacement lower(OpTy op, typename OpTy::Adaptor operands,
                            ImplicitLocOpBuilder &builder) const = 0;

  Flavor &flavor;
};

void populateArithmeticPatterns(const TypeConverter &types, Flavor &flavor,
                                RewritePatternSet &patterns);
void populateMatrixPatterns(const TypeConverter &types, Flavor &flavor,
                            RewritePatternSet &patterns);
void populateMemoryPatterns(const TypeConverter &types, Flavor &flavor,
                            RewritePatternSet &patterns);
void populateThreadPatterns(const TypeConverter &types, Flavor &flavor,
                            RewritePatternSet &patterns);

/// Whether `op` is left to `lowerControlFlow` by the patterns.
bool isControlFlow(Operation *op);
/// Turns the selections, loops, calls and returns of `function` into SPIR-V's.
void lowerControlFlow(spirv::FuncOp function, Flavor &flavor);

} // namespace mlir::simt

#endif // PTX_CONVERSION_CORETOSPIRV_PATTERNS_H
