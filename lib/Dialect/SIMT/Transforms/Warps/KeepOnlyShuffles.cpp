//===- KeepOnlyShuffles.cpp - Emulate what gpu cannot say -----------------===//

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "Utils/PassDetail.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::simt {
#define GEN_PASS_DEF_KEEPONLYSHUFFLESPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

static bool isBeyondGPUDialect(Operation *op) {
  auto warpOp = dyn_cast<WarpOpInterface>(op);
  return warpOp && !(isa<ShuffleOp>(op) && warpOp.hasFullMask());
}

namespace {
struct KeepOnlyShufflesPass
    : CoreFormPass<simt::impl::KeepOnlyShufflesPassBase<KeepOnlyShufflesPass>> {
  LogicalResult transform() override {
    func::FuncOp function = getOperation();
    KernelAttr kernel = getKernelAttr(function);
    if (!kernel)
      return unchanged();
    kNoActiveMaskAttr.addTo(function);
    function.walk([&](Operation *op) {
      if (isBeyondGPUDialect(op))
        kUnconvergedAttr.addTo(op);
    });
    // Where the size is known, every use of it has been folded by now.
    setKernelAttr(function,
                  KernelAttr::get(&getContext(), kernel.getParameters(),
                                  kernel.getBlockSize(), kernel.getMaxThreads(),
                                  kernel.getDynamicShared().value_or(0)));
    return success();
  }
};
} // namespace
