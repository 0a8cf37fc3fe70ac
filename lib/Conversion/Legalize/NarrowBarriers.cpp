//===- NarrowBarriers.cpp - Barriers for shared memory alone --------------===//

#include "Accesses.h"
#include "PTX/Conversion/Legalize/Layout.h"
#include "PTX/Conversion/Legalize/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::simt {
#define GEN_PASS_DEF_NARROWBARRIERSPASS
#include "PTX/Conversion/Legalize/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

/// Whether the next barrier has to order `op` as an access to global memory.
static bool touchesGlobal(Operation *op) {
  if (auto load = dyn_cast<LoadOp>(op); load && load.getInvariant())
    return false;
  bool touches = isa<FenceOp, func::CallOp>(op) || op->getNumRegions() != 0;
  visitAccess(op, [&](auto access) {
    touches = getAddressWidth(access.getSpace()) == 64;
  });
  return touches;
}

namespace {
struct NarrowBarriersPass
    : simt::impl::NarrowBarriersPassBase<NarrowBarriersPass> {
  void runOnOperation() override {
    func::FuncOp kernel = getOperation();
    if (!getKernelAttr(kernel))
      return;
    for (auto barrier : kernel.getOps<BarrierOp>())
      barrier->setAttr(kSharedOnly, UnitAttr::get(&getContext()));

    // Follows `block`, given whether an access awaits ordering at its start.
    DenseSet<Block *> reached;
    SmallVector<Block *> worklist;
    auto scan = [&](Block &block, bool isPending) {
      for (Operation &op : block) {
        if (isPending && isa<BarrierOp>(op))
          op.removeAttr(kSharedOnly);
        isPending = !isa<BarrierOp>(op) && (isPending || touchesGlobal(&op));
      }
      for (Block *successor : block.getSuccessors())
        if (isPending && reached.insert(successor).second)
          worklist.push_back(successor);
    };
    for (Block &block : kernel)
      scan(block, /*isPending=*/false);
    while (!worklist.empty())
      scan(*worklist.pop_back_val(), /*isPending=*/true);
  }
};
} // namespace
