//===- NarrowBarriers.cpp - Barriers for shared memory alone --------------===//

#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "Utils/PassDetail.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::simt {
#define GEN_PASS_DEF_NARROWBARRIERSPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

/// Bounds the search for the store of a loaded value.
constexpr unsigned kMaxOpsAhead = 64;

/// Whether `load` only fills shared memory ahead of the next barrier. It is
/// over by the time that store is, so no later write can overtake it.
static bool onlyFillsShared(LoadOp load) {
  if (kAsynchronousAttr.isOn(load))
    return true;
  if (load.getScope())
    return false;
  llvm::SmallPtrSet<Operation *, 8> users(llvm::from_range, load->getUsers());
  Operation *op = load->getNextNode();
  for (unsigned step = 0; op && step < kMaxOpsAhead && !users.empty();
       ++step, op = op->getNextNode()) {
    if (isa<BarrierOp>(op))
      return false;
    if (!users.erase(op))
      continue;
    if (auto store = dyn_cast<StoreOp>(op);
        store && store.getSpace() == Space::Shared)
      continue;
    if (op->getNumResults() != 1 || !isPure(op))
      return false;
    users.insert_range(op->getUsers());
  }
  return users.empty();
}

/// Whether a barrier has to order `op` as an access to global memory.
static bool touchesGlobal(Operation *op, bool countsFills) {
  // Without a call stack, what is left to call only computes, as the slow paths
  // of floats do. A back end refuses a callee that accesses memory.
  if (isa<func::CallOp>(op))
    return false;
  // A barrier passes on what a fence has acquired.
  if (!mayAccess(op, Space::Global))
    return isa<FenceOp>(op);
  auto load = dyn_cast<LoadOp>(op);
  return !load ||
         (!load.getInvariant() && (countsFills || !onlyFillsShared(load)));
}

/// Widens each barrier that a global access reaches without passing another:
/// by way of the `ops` of a block, and then its `neighbours`. Tells whether
/// there was one.
template <typename OpsFn, typename NeighboursFn>
static bool widenNearAccesses(func::FuncOp kernel, OpsFn ops,
                              NeighboursFn neighbours,
                              bool countsFills = false) {
  bool hasWidened = false;
  DenseSet<Block *> reached;
  SmallVector<Block *> worklist;
  auto scan = [&](Block &block, bool isPending) {
    for (Operation &op : ops(block)) {
      if (isPending && isa<BarrierOp>(op)) {
        kSharedOnlyAttr.remove(&op);
        hasWidened = true;
      }
      isPending =
          !isa<BarrierOp>(op) && (isPending || touchesGlobal(&op, countsFills));
    }
    for (Block *next : neighbours(block))
      if (isPending && reached.insert(next).second)
        worklist.push_back(next);
  };
  for (Block &block : kernel)
    scan(block, /*isPending=*/false);
  while (!worklist.empty())
    scan(*worklist.pop_back_val(), /*isPending=*/true);
  return hasWidened;
}

namespace {
struct NarrowBarriersPass
    : CoreFormPass<simt::impl::NarrowBarriersPassBase<NarrowBarriersPass>> {
  LogicalResult transform() override {
    func::FuncOp kernel = getOperation();
    if (!getKernelAttr(kernel) || kernel.getOps<BarrierOp>().empty())
      return unchanged();
    TargetDescription target = TargetDescription::lookup(kernel);
    if (!target.narrowBarriers || target.callStack)
      return unchanged();
    for (auto barrier : kernel.getOps<BarrierOp>())
      kSharedOnlyAttr.addTo(barrier);
    bool hasWidened = widenNearAccesses(
        kernel,
        [](Block &block) {
          return llvm::make_range(block.begin(), block.end());
        },
        [](Block &block) { return block.getSuccessors(); });
    // Another warp may take part in such a barrier from a different op.
    if (hasWidened)
      widenNearAccesses(
          kernel, [](Block &block) { return llvm::reverse(block); },
          [](Block &block) { return block.getPredecessors(); },
          /*countsFills=*/true);
    numNarrowed +=
        llvm::count_if(kernel.getOps<BarrierOp>(),
                       [](Operation *op) { return kSharedOnlyAttr.isOn(op); });
    return success();
  }
};
} // namespace
