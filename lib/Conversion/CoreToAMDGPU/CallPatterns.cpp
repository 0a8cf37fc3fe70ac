//===- CallPatterns.cpp - Indirect calls and the stack --------------------===//

#include "Lowering.h"

using namespace mlir;
using namespace mlir::ptx;
using namespace mlir::ptx::amdgpu;
using simt::Space;

static FailureOr<Value> lowerFunctionAddress(ImplicitLocOpBuilder &builder,
                                             simt::FunctionAddressOp op,
                                             const ModuleInfo &) {
  Value function = createAddressOf(builder, op.getFunction(), Space::Generic);
  return LLVM::PtrToIntOp::create(builder, op.getType(), function).getResult();
}

/// LLVM divides the stack pointer by the size of a wave, even on chips where it
/// counts the bytes of one lane. There the result is rounded down.
static FailureOr<Value> lowerStackSave(ImplicitLocOpBuilder &builder,
                                       simt::StackSaveOp op,
                                       const ModuleInfo &info) {
  Value pointer = LLVM::StackSaveOp::create(
      builder, getPointerType(builder.getContext(), Space::Local));
  Value top = LLVM::PtrToIntOp::create(builder, op.getType(), pointer);
  if (!info.chip.hasFlatScratch())
    return top;
  Value lanes = createConstant(builder, op.getType(), info.chip.waveSize);
  return LLVM::MulOp::create(builder, top, lanes).getResult();
}

namespace {
/// Returns several results in a structure, as the conversion of `func` does.
struct CallIndirectLowering : OpConversionPattern<simt::CallIndirectOp> {
  using Base::Base;

  LogicalResult
  matchAndRewrite(simt::CallIndirectOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
    SmallVector<Type> results(op.getResultTypes());
    Type result = LLVM::LLVMVoidType::get(getContext());
    if (results.size() == 1)
      result = results.front();
    else if (!results.empty())
      result = LLVM::LLVMStructType::getLiteral(getContext(), results);
    auto type = LLVM::LLVMFunctionType::get(
        result, llvm::to_vector(adaptor.getArguments().getTypes()));

    SmallVector<Value> operands = {
        castToPointer(builder, Space::Generic, adaptor.getCallee())};
    llvm::append_range(operands, adaptor.getArguments());
    auto call = LLVM::CallOp::create(builder, type, operands);
    call.setConvergent(true);
    if (results.size() <= 1) {
      rewriter.replaceOp(op, call);
      return success();
    }
    SmallVector<Value> values;
    for (int64_t index : llvm::seq<int64_t>(op.getNumResults()))
      values.push_back(
          LLVM::ExtractValueOp::create(builder, call.getResult(), index));
    rewriter.replaceOp(op, values);
    return success();
  }
};
} // namespace

void amdgpu::populateCallPatterns(RewritePatternSet &patterns,
                                  const ModuleInfo &info) {
  patterns.add<CallIndirectLowering>(patterns.getContext());
  addLowerings(patterns, info, lowerFunctionAddress, lowerStackSave);
}
