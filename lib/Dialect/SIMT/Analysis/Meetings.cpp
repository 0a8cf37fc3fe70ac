//===- Meetings.cpp - Lanes that meet from different ops ------------------===//
//
// Lanes that part at a branch are together again in the first block that all
// their ways share. So they can stray only after a fork: a branch whose ways
// lead to different first ops of one kind. A way that ends the thread does not
// count, as nobody waits for it; nor does one that comes to a barrier first.
//
//===----------------------------------------------------------------------===//

#include "PTX/Dialect/SIMT/Analysis/Meetings.h"

#include "PTX/Dialect/SIMT/Analysis/LaneVariation.h"
#include "PTX/Dialect/SIMT/Analysis/SyncAnalysis.h"
#include "PTX/Dialect/SIMT/IR/Attributes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;
using namespace mlir::simt;

static bool areOpposite(Value first, Value second) {
  auto one = first.getDefiningOp<arith::CmpIOp>();
  auto other = second.getDefiningOp<arith::CmpIOp>();
  return one && other &&
         llvm::equal(one->getOperands(), other->getOperands()) &&
         one.getPredicate() == arith::invertPredicate(other.getPredicate());
}

/// The block that only the lanes of `ballot` go on to, or null.
static Block *getVotersBlock(BallotOp ballot) {
  auto branch = dyn_cast<cf::CondBranchOp>(ballot->getBlock()->getTerminator());
  if (!branch)
    return nullptr;
  if (branch.getCondition() == ballot.getPredicate())
    return branch.getTrueDest();
  return areOpposite(branch.getCondition(), ballot.getPredicate())
             ? branch.getFalseDest()
             : nullptr;
}

static bool isForWholeWarp(Operation *op) {
  return hasFullMask(op) || getMemberMask(op).getDefiningOp<ActiveMaskOp>();
}

namespace {
class ForkFinder {
public:
  explicit ForkFinder(Region &body);

  /// Whether the mask of `op` holds only lanes that are sure to be there.
  bool isComplete(Operation *op) const;
  /// The blocks that end in a fork between `ops`, which are in program order.
  SmallVector<Block *> findForks(ArrayRef<Operation *> ops) const;

private:
  DenseSet<Block *>
  findWaysTo(const DenseMap<Block *, Operation *> &firstOps) const;

  DominanceInfo dominance;
  PostDominanceInfo postDominance;
  CFGLoopInfo loops;
  SmallVector<Block *> postOrder;
  /// The first op of a block that no lane can be waited for beyond.
  DenseMap<Block *, Operation *> stops;
};
} // namespace

ForkFinder::ForkFinder(Region &body)
    : loops(dominance.getDomTree(&body)),
      postOrder(llvm::to_vector(llvm::post_order(&body))) {
  for (Operation &op : body.getOps())
    if (isBlockBarrier(&op) || isa<ExitOp>(op))
      stops.try_emplace(op.getBlock(), &op);
}

bool ForkFinder::isComplete(Operation *op) const {
  auto follows = [&](Block *start) {
    return start &&
           loops.getLoopFor(start) == loops.getLoopFor(op->getBlock()) &&
           postDominance.postDominates(op->getBlock(), start);
  };
  auto isPresent = [&](Value lanes) {
    if (auto ballot = lanes.getDefiningOp<BallotOp>())
      return follows(ballot->getBlock()) || follows(getVotersBlock(ballot));
    return lanes.getDefiningOp<ActiveMaskOp>() &&
           follows(lanes.getParentBlock());
  };
  Value mask = getMemberMask(op);
  auto both = mask.getDefiningOp<arith::AndIOp>();
  return both ? llvm::any_of(both->getOperands(), isPresent) : isPresent(mask);
}

/// The blocks from whose start a lane can come to an op without a stop.
DenseSet<Block *>
ForkFinder::findWaysTo(const DenseMap<Block *, Operation *> &firstOps) const {
  auto pending = llvm::to_vector(llvm::make_first_range(firstOps));
  DenseSet<Block *> ways(llvm::from_range, pending);
  while (!pending.empty())
    for (Block *before : pending.pop_back_val()->getPredecessors())
      if (!stops.contains(before) && ways.insert(before).second)
        pending.push_back(before);
  return ways;
}

SmallVector<Block *> ForkFinder::findForks(ArrayRef<Operation *> ops) const {
  DenseMap<Block *, Operation *> firstOps;
  DenseSet<const CFGLoop *> loopsWithOps;
  for (Operation *op : ops) {
    Operation *stop = stops.lookup(op->getBlock());
    if (!stop || op->isBeforeInBlock(stop))
      firstOps.try_emplace(op->getBlock(), op);
    const CFGLoop *loop = loops.getLoopFor(op->getBlock());
    while (loop && loopsWithOps.insert(loop).second)
      loop = loop->getParentLoop();
  }
  DenseSet<Block *> ways = findWaysTo(firstOps);

  // What a lane comes to first from the start of a block: an op, a fork, or the
  // header of a loop for its next turn.
  using Goal = PointerUnion<Operation *, Block *>;
  DenseMap<Block *, Goal> goals;
  auto getGoal = [&](Block *from, Block *to) -> Goal {
    if (auto goal = goals.find(to); goal != goals.end())
      return goal->second;
    bool isIdleLoop = dominance.dominates(to, from) &&
                      !loopsWithOps.contains(loops.getLoopFor(to));
    return ways.contains(to) && !isIdleLoop ? Goal(to) : Goal();
  };

  SmallVector<Block *> forks;
  for (Block *block : postOrder) {
    Goal goal;
    for (Block *successor : block->getSuccessors()) {
      Goal next = getGoal(block, successor);
      if (goal && next && goal != next) {
        forks.push_back(block);
        goal = block->getTerminator();
        break;
      }
      goal = next ? next : goal;
    }
    if (Operation *first = firstOps.lookup(block);
        first || stops.contains(block))
      goal = first ? Goal(first) : Goal();
    goals[block] = goal;
  }
  return forks;
}

/// The branches of `kernel` at which lanes on their way to `places` may part.
static DenseSet<Block *> findPartings(func::FuncOp kernel,
                                      ArrayRef<Block *> places) {
  LaneVariation variation(kernel, LaneVariation::Doubt::Varies);
  auto seeds = llvm::filter_to_vector(
      llvm::make_pointer_range(kernel.getBody()),
      [&](Block *block) { return variation.parts(block); });
  return findPartingBranches(seeds, places);
}

bool simt::markStrayMeetings(func::FuncOp kernel) {
  SmallVector<Operation *> ops;
  for (Operation &op : kernel.getOps())
    if (getMemberMask(&op) && kMeetsAttr.isOn(&op))
      ops.push_back(&op);
  if (ops.empty() || kernel.getBody().hasOneBlock())
    return false;

  ForkFinder finder(kernel.getBody());
  llvm::MapVector<Attribute, SmallVector<Operation *>> kinds;
  SmallVector<Block *> places;
  for (Operation *op : ops) {
    if (finder.isComplete(op))
      continue;
    kinds[kMeetsAttr.get(op)].push_back(op);
    places.push_back(op->getBlock());
  }

  // Most kernels have no fork, and need neither analysis.
  std::optional<DenseSet<Block *>> partings;
  std::optional<LaneVariation> guess;
  auto mayPart = [&](Block *fork) {
    if (!partings)
      partings = findPartings(kernel, places);
    return partings->contains(fork);
  };
  auto seemsToPart = [&](Block *fork) {
    if (!guess)
      guess.emplace(kernel, LaneVariation::Doubt::Agrees);
    return mayPart(fork) && guess->parts(fork);
  };

  bool isFound = false;
  for (ArrayRef<Operation *> kind : llvm::make_second_range(kinds)) {
    if (llvm::none_of(finder.findForks(kind), mayPart))
      continue;
    isFound = true;
    for (Operation *op : kind)
      kMayStrayAttr.addTo(op);
    // A narrower mask is usually that of the lanes that take the same way.
    auto wide = llvm::filter_to_vector(kind, isForWholeWarp);
    if (llvm::any_of(finder.findForks(wide), seemsToPart))
      for (Operation *op : wide)
        kUnconvergedAttr.addTo(op);
  }
  return isFound;
}
