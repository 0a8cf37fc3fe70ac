//===- CoreToLLVM.h - From the core form to LLVM ----------------*- C++ -*-===//
//
// The lowering of variables and memory accesses, for any GPU that has an LLVM
// back end.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_CONVERSION_CORETOLLVM_CORETOLLVM_H
#define PTX_CONVERSION_CORETOLLVM_CORETOLLVM_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Dialect/SIMT/IR/TargetDescription.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::ptx::to_llvm {

/// In a `TargetDescription`: all of f16, f32 and f64.
constexpr uint32_t kEveryWidth = 16 + 32 + 64;

/// What LLVM gives on any GPU. A target adds its own strengths.
simt::TargetDescription describeBackEnd();

/// What differs between the targets, for one module.
struct Platform {
  Platform(StringRef constantBankName, StringRef dynamicSharedName,
           bool hasAliases)
      : constantBankName(constantBankName),
        dynamicSharedName(dynamicSharedName), hasAliases(hasAliases) {}
  virtual ~Platform();

  /// A pointer to the parameters of the kernel around `op`, if they lie in
  /// constant memory, and their size.
  virtual FailureOr<Value> getParameters(ImplicitLocOpBuilder &,
                                         Operation *) const {
    return failure();
  }
  virtual uint32_t getParameterBytes(Operation *) const { return 0; }

  /// Whether the address `generic` lies in `space`.
  virtual Value isSharedOrLocal(ImplicitLocOpBuilder &builder,
                                simt::Space space, Value generic) const = 0;

  /// LLVM's name for `scope` or a wider one. The empty name is the system's.
  virtual StringRef getSyncScope(simt::Scope) const { return ""; }
  virtual void annotate(LLVM::AtomicRMWOp, simt::Scope) const {}

  /// All `const` variables lie in this one array, and a `const` address is an
  /// offset into it: that is how it fits in 32 bits.
  StringRef constantBankName;
  StringRef dynamicSharedName;
  /// Each `const` variable can be an alias of its part of the bank. Otherwise
  /// the bank is exported, and its attribute `offsets` says where they lie.
  bool hasAliases;
  /// Set by `lowerVariables`.
  uint32_t constantBankBytes = 0;
};

/// Replaces variables by LLVM's globals and allocas.
LogicalResult lowerVariables(ModuleOp module, Platform &platform);

/// Addresses, accesses, atomics and fences. `platform` must outlive the
/// patterns, and have been through `lowerVariables`.
void populateMemoryPatterns(RewritePatternSet &patterns,
                            const Platform &platform);

/// Makes LLVM's trap of the faults that `--simt-lower-services` has left.
void populateFaultPatterns(RewritePatternSet &patterns,
                           const Platform &platform);

/// A pattern that is one function of an op whose operand types are all legal.
template <typename OpT, typename PlatformT>
class Lowering : public OpConversionPattern<OpT> {
public:
  /// Gives the op's replacement: null if it has no result, failure if the
  /// pattern does not apply.
  using Function = FailureOr<Value> (*)(ImplicitLocOpBuilder &, OpT,
                                        const PlatformT &);

  Lowering(MLIRContext *context, Function function, const PlatformT &platform)
      // Ahead of the upstream pattern for the same op, if there is one.
      : OpConversionPattern<OpT>(context, /*benefit=*/2), function(function),
        platform(platform) {}

  LogicalResult
  matchAndRewrite(OpT op, typename OpT::Adaptor /*adaptor*/,
                  ConversionPatternRewriter &rewriter) const override {
    ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
    FailureOr<Value> result = function(builder, op, platform);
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
  const PlatformT &platform;
};

template <typename PlatformT, typename... OpTs>
void addLowerings(RewritePatternSet &patterns, const PlatformT &platform,
                  FailureOr<Value> (*...functions)(ImplicitLocOpBuilder &, OpTs,
                                                   const PlatformT &)) {
  (patterns.add<Lowering<OpTs, PlatformT>>(patterns.getContext(), functions,
                                           platform),
   ...);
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

/// Leaves nothing that the stock tools would not know.
void removeSIMTAttributes(Operation *op);

} // namespace mlir::ptx::to_llvm

#endif // PTX_CONVERSION_CORETOLLVM_CORETOLLVM_H
