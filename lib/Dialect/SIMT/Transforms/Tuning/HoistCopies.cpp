//===- HoistCopies.cpp - Load a copy's data ahead of its time -------------===//

#include "AsyncCopies/Copies.h"
#include "AsyncCopies/CopyPlan.h"
#include "PTX/Dialect/SIMT/Analysis/Convergence.h"
#include "Utils/PassDetail.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::simt {
#define GEN_PASS_DEF_HOISTCOPIESPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

/// Whether global memory looks the same after `op`, given that every thread of
/// the block runs the same ops between two barriers.
static bool keepsGlobalMemory(Operation *op) {
  // These let a thread see the writes of other blocks, or of other warps.
  auto access = dyn_cast<AccessOpInterface>(op);
  if ((access && access.getAtomicScope()) || isa<FenceOp, NamedBarrierOp>(op))
    return false;
  return !mayWrite(op, Space::Global) && !isa<AsyncCopyOp>(op);
}

/// The earliest barrier from which `copy` can load across some work.
static Operation *findEarliestBarrier(AsyncCopyOp copy) {
  Operation *earliest = nullptr;
  bool crossesWork = false;
  for (Operation *op = copy->getPrevNode(); op && keepsGlobalMemory(op);
       op = op->getPrevNode()) {
    if (isa<BarrierOp>(op) && crossesWork)
      earliest = op;
    crossesWork |= isa<LoadMatricesOp, LoadOp, MmaOp>(op) && !isBookkeeping(op);
  }
  return earliest;
}

/// Puts the copies of `batch`, and what they need, straight after `barrier`.
static LogicalResult moveUp(const CopyPlan::Batch &batch, Operation *barrier) {
  SetVector<Operation *> moved(llvm::from_range, batch.copies);
  for (size_t index = 0; index < moved.size(); ++index) {
    for (Value operand : moved[index]->getOperands()) {
      Operation *op = operand.getDefiningOp();
      if (!op || op->getBlock() != barrier->getBlock() ||
          op->isBeforeInBlock(barrier))
        continue;
      if (!isBookkeeping(op))
        return failure();
      moved.insert(op);
    }
  }
  SmallVector<Operation *> ops = moved.takeVector();
  llvm::sort(ops, [](Operation *lhs, Operation *rhs) {
    return rhs->isBeforeInBlock(lhs);
  });
  for (Operation *op : ops)
    op->moveAfter(barrier);
  return success();
}

/// The copies that only bookkeeping parts from the end of `block`.
static CopyPlan::Batch findLastCopies(Block &block, unsigned maxBytes) {
  CopyPlan::Batch batch;
  for (Operation &op : llvm::reverse(block)) {
    auto copy = dyn_cast<AsyncCopyOp>(op);
    if (copy && batch.hasRoomFor(copy, maxBytes))
      batch.add(copy);
    else if (!isa<CommitCopiesOp>(op) && !isBookkeeping(&op))
      break;
  }
  std::reverse(batch.copies.begin(), batch.copies.end());
  return batch;
}

/// Otherwise a thread could write a source on its way to another barrier.
static bool meetsAtTheSameBarriers(func::FuncOp function,
                                   Convergence &convergence) {
  auto hidesAPath = [](Operation &op) {
    return mayEndThread(&op) || op.getNumRegions() != 0;
  };
  return getKernelAttr(function) &&
         llvm::none_of(function.getOps(), hidesAPath) &&
         convergence
             .findDivergentBarriers(ThreadGroup::Block, /*mayLeave=*/false)
             .empty();
}

static CopyPlan hoistCopies(func::FuncOp function, Convergence &convergence,
                            unsigned maxBytes) {
  CopyPlan plan;
  SmallVector<std::pair<CopyPlan::Batch, Operation *>, 0> candidates;
  for (Block &block : function) {
    CopyPlan::Batch batch = findLastCopies(block, maxBytes);
    if (batch.copies.empty())
      continue;
    if (Operation *barrier = findEarliestBarrier(batch.copies.front()))
      candidates.emplace_back(std::move(batch), barrier);
  }
  if (candidates.empty() || !meetsAtTheSameBarriers(function, convergence))
    return plan;
  for (auto &[batch, barrier] : candidates) {
    if (failed(moveUp(batch, barrier)))
      continue;
    plan.beforeOps[barrier->getBlock()->getTerminator()].push_back(
        plan.batches.size());
    plan.batches.push_back(std::move(batch));
  }
  return plan;
}

namespace {
struct HoistCopiesPass
    : CoreFormPass<simt::impl::HoistCopiesPassBase<HoistCopiesPass>> {
  using CoreFormBase::CoreFormBase;

  LogicalResult transform() override {
    func::FuncOp function = getOperation();
    if (!TargetDescription::lookup(function).hoistCopies ||
        function.getOps<AsyncCopyOp>().empty())
      return unchanged();
    IRRewriter rewriter(function);
    (void)eraseUnreachableBlocks(rewriter, function.getBody());
    CopyPlan plan =
        hoistCopies(function, getAnalysis<Convergence>(), maxPendingBytes);
    numHoisted += plan.batches.size();
    carryOut(function, std::move(plan));
    return success();
  }
};
} // namespace
