//===- KeepOnlyShuffles.cpp - Emulate what gpu cannot say -----------------===//

#include "PTX/Dialect/SIMT/IR/Convergence.h"
#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Matchers.h"

namespace mlir::simt {
#define GEN_PASS_DEF_KEEPONLYSHUFFLESPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

static bool isBeyondGPUDialect(Operation *op) {
  APInt mask;
  if (auto shuffle = dyn_cast<ShuffleOp>(op))
    return !matchPattern(shuffle.getMask(), m_ConstantInt(&mask)) ||
           !mask.isAllOnes();
  return isa<ActiveMaskOp, BallotOp, WarpBarrierOp>(op);
}

namespace {
struct KeepOnlyShufflesPass
    : simt::impl::KeepOnlyShufflesPassBase<KeepOnlyShufflesPass> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    KernelAttr kernel = getKernelAttr(function);
    if (!kernel)
      return;
    function->setAttr(kNoActiveMaskAttrName, UnitAttr::get(&getContext()));
    function.walk([&](Operation *op) {
      if (isBeyondGPUDialect(op))
        op->setAttr(kUnconvergedAttrName, UnitAttr::get(&getContext()));
    });
    // Where the size is known, every use of it has been folded by now.
    setKernelAttr(function,
                  KernelAttr::get(&getContext(), kernel.getParameters(),
                                  kernel.getBlockSize(), kernel.getMaxThreads(),
                                  kernel.getDynamicShared().value_or(0)));
  }
};
} // namespace
