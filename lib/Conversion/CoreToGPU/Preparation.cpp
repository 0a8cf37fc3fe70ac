//===- Preparation.cpp - Steer legalisation towards gpu -------------------===//

#include "Lowering.h"
#include "PTX/Conversion/CoreToGPU/Passes.h"
#include "PTX/Dialect/PTX/IR/ModuleOps.h"
#include "PTX/Dialect/SIMT/IR/Convergence.h"
#include "PTX/Dialect/SIMT/IR/StatusBuffer.h"
#include "mlir/IR/Matchers.h"

namespace mlir::ptx {
#define GEN_PASS_DEF_KEEPONLYSHUFFLESPASS
#define GEN_PASS_DEF_PREPAREFORGPUPASS
#include "PTX/Conversion/CoreToGPU/Passes.h.inc"
} // namespace mlir::ptx

using namespace mlir;
using namespace mlir::ptx;

simt::TargetDescription ptx::getGPUDialectDescription() {
  simt::TargetDescription target = to_llvm::describeBackEnd();
  // Code that is right for two warps in a subgroup is right for one.
  target.subgroupSize = 2 * simt::kWarpSize;
  target.subgroupProgress = false;
  // The stock back end reports a kernel that its device has no room for.
  target.sharedBytes = 228 * 1024;
  return target;
}

static Type getArgumentType(LayoutAttr layout) {
  if (layout.getExtents().empty() && layout.getVectorWidth() == 1 &&
      layout.getSize() <= sizeof(uint64_t))
    return getValueType(layout.getContext(), layout.getElementType());
  return to_gpu::getAggregateType(layout.getContext(), layout.getSize(),
                                  layout.getAlignment());
}

static bool isBeyondGPUDialect(Operation *op) {
  APInt mask;
  if (auto shuffle = dyn_cast<simt::ShuffleOp>(op))
    return !matchPattern(shuffle.getMask(), m_ConstantInt(&mask)) ||
           !mask.isAllOnes();
  return isa<simt::ActiveMaskOp, simt::BallotOp, simt::WarpBarrierOp>(op);
}

namespace {
struct PrepareForGPUPass : ptx::impl::PrepareForGPUPassBase<PrepareForGPUPass> {
  void runOnOperation() override {
    Builder builder(&getContext());
    getOperation()->setAttr(simt::status::kAbsentAttrName,
                            builder.getUnitAttr());
    for (FuncOp function : getOperation().getOps<FuncOp>()) {
      if (!function.getKernel())
        continue;
      SmallVector<Type> types;
      for (unsigned index : llvm::seq(function.getNumArguments()))
        types.push_back(getArgumentType(function.getParam(index).getLayout()));
      function->setAttr(to_gpu::kParameterTypesAttrName,
                        builder.getTypeArrayAttr(types));
    }
  }
};

struct KeepOnlyShufflesPass
    : ptx::impl::KeepOnlyShufflesPassBase<KeepOnlyShufflesPass> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    simt::KernelAttr kernel = simt::getKernelAttr(function);
    if (!kernel)
      return;
    function->setAttr(simt::kNoActiveMaskAttrName,
                      UnitAttr::get(&getContext()));
    function.walk([&](Operation *op) {
      if (isBeyondGPUDialect(op))
        op->setAttr(simt::kUnconvergedAttrName, UnitAttr::get(&getContext()));
    });
    // Where the size is known, every use of it has been folded by now.
    simt::setKernelAttr(
        function,
        simt::KernelAttr::get(&getContext(), kernel.getParameters(),
                              kernel.getBlockSize(), kernel.getMaxThreads(),
                              kernel.getDynamicShared().value_or(0)));
  }
};
} // namespace
