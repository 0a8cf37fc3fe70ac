//===- ScheduleCopies.cpp - When asynchronous copies complete -------------===//

#include "Copies.h"
#include "CopyPlan.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

#include <map>

using namespace mlir;
using namespace mlir::simt;

/// Bounds the search for the copies that follow a barrier.
constexpr unsigned kMaxBlocksAhead = 8;

namespace {
/// Decides which copies to complete before each op and on each edge. The
/// batches are in reverse post-order.
///
/// Each block admits a set of pending batches, each up to an age in commits.
/// That choice affects only speed: an edge into the block completes every batch
/// that the block does not admit, or that is older than it admits.
class CopySchedule {
public:
  CopySchedule(Region &body, unsigned maxBytes);

  CopyPlan plan;

private:
  /// The batches that may be pending, by number, each with the most groups
  /// that can have been committed since it started.
  using Pending = std::map<unsigned, uint64_t>;

  struct BlockState {
    unsigned order = 0;
    /// The number of the first batch in or after the block.
    unsigned firstBatch = 0;
    Pending atEntry, atExit;
  };

  void findBatches(Block &block);
  unsigned getBytes(const Pending &pending) const;
  bool displaces(Operation *op, const Pending &pending) const;
  bool precedesDisplacement(Operation *barrier, const Pending &pending) const;
  Pending join(Block *block, bool backEdges);
  Pending admit(Block *block, bool knowsBackEdges);
  void step(Operation *op, Pending &pending);
  void planEdge(BlockOperand &edge);

  unsigned maxBytes;
  DominanceInfo dominance;
  llvm::MapVector<Block *, BlockState> blocks;
  /// The batch that each copy is the first of.
  DenseMap<Operation *, unsigned> numbers;
};
} // namespace

CopySchedule::CopySchedule(Region &body, unsigned maxBytes)
    : maxBytes(maxBytes) {
  for (Block *block : llvm::ReversePostOrderTraversal(&body.front())) {
    BlockState state;
    state.order = blocks.size();
    state.firstBatch = plan.batches.size();
    blocks.insert({block, state});
    findBatches(*block);
  }
  // The first round only finds what each loop has pending at its end.
  for (bool knowsBackEdges : {false, true}) {
    plan.beforeOps.clear();
    for (auto &[block, state] : blocks) {
      Pending pending = state.atEntry = admit(block, knowsBackEdges);
      for (Operation &op : *block)
        step(&op, pending);
      state.atExit = std::move(pending);
    }
  }
  for (Block &block : body)
    for (BlockOperand &edge : block.getTerminator()->getBlockOperands())
      planEdge(edge);
}

void CopySchedule::findBatches(Block &block) {
  bool isOpen = false;
  for (Operation &op : block) {
    auto copy = dyn_cast<AsyncCopyOp>(op);
    if (!copy) {
      isOpen = isOpen && isBookkeeping(&op);
      continue;
    }
    if (!isOpen || !plan.batches.back().hasRoomFor(copy, maxBytes)) {
      numbers[copy] = plan.batches.size();
      plan.batches.emplace_back();
    }
    plan.batches.back().add(copy);
    isOpen = true;
  }
}

unsigned CopySchedule::getBytes(const Pending &pending) const {
  unsigned bytes = 0;
  for (unsigned batch : llvm::make_first_range(pending))
    bytes += plan.batches[batch].bytes;
  return bytes;
}

/// Whether `op` starts a batch that needs the registers of those pending.
bool CopySchedule::displaces(Operation *op, const Pending &pending) const {
  auto start = numbers.find(op);
  return start != numbers.end() &&
         (pending.count(start->second) ||
          getBytes(pending) + plan.batches[start->second].bytes > maxBytes);
}

/// Whether the pending batches would have to complete straight after `barrier`.
/// If so, they are better stored before it. Otherwise drivers move the new
/// loads ahead of the stores, give them registers of their own, and then wait
/// for the loads in order to copy those registers.
bool CopySchedule::precedesDisplacement(Operation *barrier,
                                        const Pending &pending) const {
  if (pending.empty())
    return false;
  SmallVector<Operation *, kMaxBlocksAhead> starts = {barrier->getNextNode()};
  for (unsigned index = 0; index < starts.size() && index < kMaxBlocksAhead;
       ++index) {
    for (Operation *op = starts[index]; op; op = op->getNextNode()) {
      if (displaces(op, pending))
        return true;
      if (!isa<AsyncCopyOp, CommitCopiesOp>(op) && !isBookkeeping(op))
        break;
      for (Block *successor : op->getSuccessors())
        starts.push_back(&successor->front());
    }
  }
  return false;
}

/// Joins the batches that are pending on the back edges, or on the forward
/// edges, into `block`. It keeps the latest that fit in `maxBytes`, each with
/// its least age.
CopySchedule::Pending CopySchedule::join(Block *block, bool backEdges) {
  Pending joined;
  for (Block *predecessor : block->getPredecessors()) {
    const BlockState &from = blocks[predecessor];
    if ((from.order >= blocks[block].order) != backEdges)
      continue;
    for (auto [batch, age] : from.atExit) {
      uint64_t &youngest = joined.try_emplace(batch, age).first->second;
      youngest = std::min(youngest, age);
    }
    while (getBytes(joined) > maxBytes)
      joined.erase(joined.begin());
  }
  return joined;
}

CopySchedule::Pending CopySchedule::admit(Block *block, bool knowsBackEdges) {
  const BlockState &state = blocks[block];
  bool isHeader = llvm::any_of(block->getPredecessors(), [&](Block *from) {
    return blocks[from].order >= state.order;
  });
  if (knowsBackEdges && isHeader) {
    // A loop carries its own copies, or those that merely pass through it.
    Pending carried = join(block, /*backEdges=*/true);
    if (carried != state.atEntry) {
      carried.erase(carried.begin(), carried.lower_bound(state.firstBatch));
      return carried;
    }
  }
  // If a batch always starts before this block, and only some paths complete
  // it, compilers keep its registers along those too.
  Pending joined = join(block, /*backEdges=*/false);
  for (auto [batch, age] : llvm::make_early_inc_range(joined)) {
    auto hasCompleted = [&, batch = batch](Block *from) {
      return blocks[from].order < state.order &&
             !blocks[from].atExit.count(batch);
    };
    if (dominance.dominates(plan.batches[batch].copies.front()->getBlock(),
                            block) &&
        llvm::any_of(block->getPredecessors(), hasCompleted))
      joined.erase(batch);
  }
  return joined;
}

/// Whether copies cannot be followed through `op`.
static bool isOpaque(Operation *op) {
  return mayEndThread(op) || isa<func::ReturnOp>(op) ||
         op->getNumRegions() != 0;
}

void CopySchedule::step(Operation *op, Pending &pending) {
  auto complete = [&](std::optional<uint64_t> olderThan = std::nullopt) {
    for (auto [batch, age] : llvm::make_early_inc_range(pending)) {
      if (olderThan && age <= *olderThan)
        continue;
      plan.beforeOps[op].push_back(batch);
      pending.erase(batch);
    }
  };
  if (auto start = numbers.find(op); start != numbers.end()) {
    // All at once: a store that follows a load may have to wait for it.
    if (displaces(op, pending))
      complete();
    pending[start->second] = 0;
  } else if (isa<CommitCopiesOp>(op)) {
    for (uint64_t &age : llvm::make_second_range(pending))
      ++age;
  } else if (auto wait = dyn_cast<AwaitCopiesOp>(op)) {
    complete(wait.getExcept());
  } else if (isOpaque(op) || (op->hasTrait<BlockBarrier>() &&
                              precedesDisplacement(op, pending))) {
    complete();
  }
}

void CopySchedule::planEdge(BlockOperand &edge) {
  const Pending &admitted = blocks[edge.get()].atEntry;
  for (auto [batch, age] : blocks[edge.getOwner()->getBlock()].atExit) {
    auto entry = admitted.find(batch);
    if (entry == admitted.end() || entry->second < age)
      plan.onEdges[&edge].push_back(batch);
  }
}

CopyPlan simt::scheduleCopies(func::FuncOp function, unsigned maxBytes) {
  CopySchedule schedule(function.getBody(), maxBytes);
  return std::move(schedule.plan);
}
