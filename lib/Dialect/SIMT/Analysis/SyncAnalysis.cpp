//===- SyncAnalysis.cpp - Masks, polls and the loops that spin ------------===//

#include "PTX/Dialect/SIMT/Analysis/SyncAnalysis.h"

#include "PTX/Dialect/SIMT/Analysis/Taint.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::simt;

Value simt::getMemberMask(Operation *op) {
  auto warpOp = dyn_cast<WarpOpInterface>(op);
  return warpOp ? warpOp.getMemberMask() : nullptr;
}

bool simt::hasFullMask(Operation *op) {
  auto warpOp = dyn_cast<WarpOpInterface>(op);
  return warpOp && warpOp.hasFullMask();
}

bool simt::isReducible(Region &body) {
  DominanceInfo dominance;
  DenseSet<Block *> earlier;
  for (Block *block : llvm::ReversePostOrderTraversal<Region *>(&body)) {
    earlier.insert(block);
    for (Block *next : block->getSuccessors())
      if (earlier.contains(next) && !dominance.dominates(next, block))
        return false;
  }
  return true;
}

bool simt::isPoll(Operation *op) {
  auto access = dyn_cast<AccessOpInterface>(op);
  return access && access.getAtomicScope() && !op->use_empty() &&
         access.getSpace() != Space::Local;
}

bool simt::isSwap(Operation *op) {
  auto atomic = dyn_cast<AtomicOp>(op);
  return isPoll(op) && (isa<CompareExchangeOp>(op) ||
                        (atomic && atomic.getKind() == AtomicKind::Exchange));
}

bool simt::isPeek(Operation *op) {
  auto atomic = dyn_cast<AtomicOp>(op);
  if (!atomic)
    return isa<LoadOp>(op) && isPoll(op);
  return isPoll(op) && matchPattern(atomic.getValue(), m_Zero()) &&
         llvm::is_contained({AtomicKind::Add, AtomicKind::Or, AtomicKind::Xor,
                             AtomicKind::UMax},
                            atomic.getKind());
}

bool simt::takesLock(const CFGLoop &loop) {
  // The blocks are in reverse post-order, so definitions come before uses.
  DenseSet<Value> invariant;
  auto isInvariant = [&](Value value) {
    return !loop.contains(value.getParentBlock()) || invariant.contains(value);
  };
  bool repeatsSwap = false;
  for (Block *block : loop.blocks()) {
    for (Operation &op : *block) {
      if (op.hasTrait<Convergent>())
        return false;
      if (!llvm::all_of(op.getOperands(), isInvariant))
        continue;
      repeatsSwap |= isSwap(&op);
      if (isMemoryEffectFree(&op))
        invariant.insert_range(op.getResults());
    }
  }
  return repeatsSwap;
}

DenseSet<const CFGLoop *> simt::findSpinLoops(Region &body,
                                              const CFGLoopInfo &loops) {
  auto addEnclosingLoops = [&](DenseSet<const CFGLoop *> &set, Operation *op) {
    const CFGLoop *loop = loops.getLoopFor(op->getBlock());
    while (loop && set.insert(loop).second)
      loop = loop->getParentLoop();
  };

  Taint polled;
  DenseSet<const CFGLoop *> polling;
  SmallVector<Value> localReads;
  for (Operation &op : body.getOps()) {
    if (isPoll(&op) && loops.getLoopFor(op.getBlock())) {
      polled.mark(op.getResults());
      addEnclosingLoops(polling, &op);
    } else if (mayBeLocal<LoadOp>(&op)) {
      localReads.push_back(op.getResult(0));
    }
  }

  DenseSet<const CFGLoop *> deciding;
  polled.spread([&](Operation *user) {
    if (user->getNumSuccessors() > 1)
      addEnclosingLoops(deciding, user);
    else if (mayBeLocal<StoreOp>(user))
      polled.mark(std::exchange(localReads, {}));
  });
  llvm::set_intersect(deciding, polling);
  return deciding;
}
