//===- Lowering.h - What the parts of the conversion share ------*- C++ -*-===//

#ifndef PTX_CONVERSION_CORETOAMDGPU_LOWERING_H
#define PTX_CONVERSION_CORETOAMDGPU_LOWERING_H

#include "PTX/Conversion/CoreToAMDGPU/Chip.h"
#include "PTX/Conversion/CoreToAMDGPU/KernargLayout.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

namespace mlir::ptx::amdgpu {

/// All `const` variables lie in this one array, and a `const` address is an
/// offset into it: that is how it fits in 32 bits.
constexpr StringLiteral kConstantBankName = "ptx.constant_bank";
constexpr StringLiteral kDynamicSharedName = "ptx.dynamic_shared";

struct ModuleInfo {
  Chip chip;
  KernargLayouts layouts;
  uint32_t constantBankBytes = 0;

  /// The layout of the kernel that holds `op`; null in a device function.
  const KernargLayout *getKernelAround(Operation *op) const;
};

/// A pattern that is one function of an op whose operand types are all legal.
template <typename OpT>
class Lowering : public OpConversionPattern<OpT> {
public:
  /// Gives the op's replacement: null if it has no result, failure if the
  /// pattern does not apply.
  using Function = FailureOr<Value> (*)(ImplicitLocOpBuilder &, OpT,
                                        const ModuleInfo &);

  Lowering(MLIRContext *context, Function function, const ModuleInfo &info)
      // Ahead of the upstream pattern for the same op, if there is one.
      : OpConversionPattern<OpT>(context, /*benefit=*/2), function(function),
        info(info) {}

  LogicalResult
  matchAndRewrite(OpT op, typename OpT::Adaptor /*adaptor*/,
                  ConversionPatternRewriter &rewriter) const override {
    ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
    FailureOr<Value> result = function(builder, op, info);
    if (failed(result))
      return failure();
    if (*result)
      rewriter.replaceOp(op, *result);
    else
      rewriter.eraseOp(op);
    return success();
  }

private:
  Function function;
  const ModuleInfo &info;
};

template <typename... OpTs>
void addLowerings(RewritePatternSet &patterns, const ModuleInfo &info,
                  FailureOr<Value> (*...functions)(ImplicitLocOpBuilder &, OpTs,
                                                   const ModuleInfo &)) {
  (patterns.add<Lowering<OpTs>>(patterns.getContext(), functions, info), ...);
}

LLVM::LLVMPointerType getPointerType(MLIRContext *context, simt::Space space);
LLVM::LLVMArrayType getByteArrayType(MLIRContext *context, uint64_t size);

Value createConstant(ImplicitLocOpBuilder &builder, Type type, int64_t value);
Value createIntrinsic(ImplicitLocOpBuilder &builder, Type type, StringRef name,
                      ValueRange arguments = {});
Value createAddressOf(ImplicitLocOpBuilder &builder, StringRef symbol,
                      simt::Space space);
Value castToPointer(ImplicitLocOpBuilder &builder, simt::Space space,
                    Value address);
/// `pointer` plus `offset` bytes.
Value createByteOffset(ImplicitLocOpBuilder &builder, Value pointer,
                       LLVM::GEPArg offset);

/// Replaces variables by LLVM's globals and allocas, and fills in `info`.
LogicalResult lowerVariables(ModuleOp module, ModuleInfo &info);

/// Gives converted functions their linkage and attributes, and kernels their
/// arguments.
LogicalResult finishFunctions(ModuleOp module, const ModuleInfo &info);

void populateCallPatterns(RewritePatternSet &patterns, const ModuleInfo &info);
void populateMathPatterns(RewritePatternSet &patterns, const ModuleInfo &info);
void populateMemoryPatterns(RewritePatternSet &patterns,
                            const ModuleInfo &info);
void populateThreadPatterns(RewritePatternSet &patterns,
                            const ModuleInfo &info);

} // namespace mlir::ptx::amdgpu

#endif // PTX_CONVERSION_CORETOAMDGPU_LOWERING_H
