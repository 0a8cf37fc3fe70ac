//===- SyncAnalysis.cpp - How a kernel's threads depend on each other -----===//

#include "SyncAnalysis.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::simt;

namespace {
/// Spreads a mark from values to whatever is computed from them.
class Taint {
public:
  /// The mark does not spread through a use for which `absorbs` holds.
  explicit Taint(bool (*absorbs)(OpOperand &) = nullptr) : absorbs(absorbs) {}

  void mark(ValueRange values) {
    for (Value value : values)
      if (marked.insert(value).second)
        pending.push_back(value);
  }

  DenseSet<Value> takeMarked() { return std::move(marked); }

  /// Calls `visit` for each marked use that is not merely handed to a block.
  /// It may mark more values.
  void spread(function_ref<void(Operation *)> visit) {
    while (!pending.empty())
      for (OpOperand &use : pending.pop_back_val().getUses())
        if (!absorbs || !absorbs(use))
          follow(use, visit);
  }

private:
  void follow(OpOperand &use, function_ref<void(Operation *)> visit) {
    Operation *user = use.getOwner();
    if (auto branch = dyn_cast<BranchOpInterface>(user))
      if (auto argument =
              branch.getSuccessorBlockArgument(use.getOperandNumber()))
        return mark(*argument);
    mark(user->getResults());
    visit(user);
  }

  bool (*absorbs)(OpOperand &);
  DenseSet<Value> marked;
  SmallVector<Value> pending;
};
} // namespace

template <typename AccessOp>
static bool mayBeLocal(Operation *op) {
  auto access = dyn_cast<AccessOp>(op);
  return access && (access.getSpace() == Space::Local ||
                    access.getSpace() == Space::Generic);
}

Value simt::getMemberMask(Operation *op) {
  return llvm::TypeSwitch<Operation *, Value>(op)
      .Case<BallotOp, ShuffleOp, WarpBarrierOp>(
          [](auto masked) { return masked.getMask(); })
      .Default(nullptr);
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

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
  if (op->use_empty())
    return false;
  if (auto load = dyn_cast<LoadOp>(op))
    return load.getScope() && load.getSpace() != Space::Local;
  return isa<AtomicOp, AtomicUpdateOp, CompareExchangeOp>(op);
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

//===----------------------------------------------------------------------===//
// Divergence
//===----------------------------------------------------------------------===//

bool simt::keepsUniformity(Operation *op) {
  if (auto load = dyn_cast<LoadOp>(op))
    return !load.getScope() && !mayBeLocal<LoadOp>(op);
  if (auto barrier = dyn_cast<NamedBarrierOp>(op))
    return !barrier.getThreads();
  if (op->getNumOperands() != 0)
    return isMemoryEffectFree(op);
  return op->hasTrait<OpTrait::ConstantLike>() ||
         isa<gpu::BlockIdOp, gpu::BlockDimOp, gpu::GridDimOp,
             memref::GetGlobalOp, DynamicSharedOp, HiddenArgumentOp,
             StaticSharedSizeOp>(op);
}

/// Whether all threads agree on a result, whatever they give as `use`.
static bool isSharedByBlock(OpOperand &use) {
  auto barrier = dyn_cast<NamedBarrierOp>(use.getOwner());
  return barrier && !barrier.getThreads();
}

namespace {
/// Finds the blocks that only some threads may reach. Everything in them counts
/// as divergent, which covers the values that leave a divergent loop.
class DivergentBlocks {
public:
  explicit DivergentBlocks(bool (*absorbs)(OpOperand &) = isSharedByBlock)
      : divergent(absorbs) {}

  /// Starts from whatever may differ between the threads of a block.
  void addThreadValues(Region &body);
  void addBranches(ArrayRef<Block *> blocks) {
    llvm::append_range(branches, blocks);
  }
  /// Only the branches for which `matters` holds can part threads.
  void spread(function_ref<bool(Block *)> matters);

  bool contains(Block *block) const { return reachedLevel.contains(block); }
  DenseSet<Value> takeValues() { return divergent.takeMarked(); }

private:
  void markBranch(Block *block);
  void markBlock(Block *block);
  void markJoin(Block *join, Block *branch);

  DominanceInfo dominance;
  PostDominanceInfo postDominance;
  Taint divergent;
  SmallVector<Block *> branches;
  /// The joins that are done, and whether their back edges were considered.
  DenseSet<std::pair<Block *, unsigned>> joins;
  /// How far up the post-dominator tree the marks above a block are known to
  /// go.
  DenseMap<Block *, unsigned> reachedLevel;
};
} // namespace

void DivergentBlocks::addThreadValues(Region &body) {
  for (Operation &op : body.getOps())
    if (!keepsUniformity(&op))
      divergent.mark(op.getResults());
}

void DivergentBlocks::spread(function_ref<bool(Block *)> matters) {
  while (true) {
    divergent.spread([&](Operation *user) {
      if (user->getNumSuccessors() > 1)
        branches.push_back(user->getBlock());
    });
    if (branches.empty())
      return;
    if (Block *branch = branches.pop_back_val(); matters(branch))
      markBranch(branch);
  }
}

void DivergentBlocks::markBlock(Block *block) {
  divergent.mark(block->getArguments());
  for (Operation &op : *block)
    divergent.mark(op.getResults());
  if (block->getNumSuccessors() > 1)
    branches.push_back(block);
}

/// Marks the arguments of `join` that tell which way a thread came from
/// `branch`. The edges that close a loop behind `join` are not such ways.
void DivergentBlocks::markJoin(Block *join, Block *branch) {
  if (join->args_empty())
    return;
  bool isInLoop = dominance.dominates(join, branch);
  if (!joins.insert({join, isInLoop}).second)
    return;
  SmallVector<Value> firstSeen(join->getNumArguments());
  for (BlockOperand &edge : join->getUses()) {
    if (!isInLoop && dominance.dominates(join, edge.getOwner()->getBlock()))
      continue;
    auto from = dyn_cast<BranchOpInterface>(edge.getOwner());
    if (!from)
      return divergent.mark(join->getArguments());
    SuccessorOperands passed =
        from.getSuccessorOperands(edge.getOperandNumber());
    for (auto [index, first] : llvm::enumerate(firstSeen)) {
      if (!passed[index] || (first && first != passed[index]))
        divergent.mark(join->getArgument(index));
      first = passed[index];
    }
  }
}

/// Marks the blocks that are control dependent on the branch that ends `block`.
void DivergentBlocks::markBranch(Block *block) {
  auto &tree = postDominance.getDomTree(block->getParent());
  const auto *join = tree.getNode(block)->getIDom();
  if (join->getBlock())
    markJoin(join->getBlock(), block);
  for (Block *successor : block->getSuccessors()) {
    for (const auto *node = tree.getNode(successor); node != join;
         node = node->getIDom()) {
      auto [entry, isNew] =
          reachedLevel.try_emplace(node->getBlock(), join->getLevel());
      if (isNew)
        markBlock(node->getBlock());
      else if (entry->second <= join->getLevel())
        break;
      entry->second = join->getLevel();
    }
  }
}

/// A test of whether several ways lead from the end of a block to `places`.
static auto hasSeveralWaysTo(ArrayRef<Block *> places) {
  SetVector<Block *> leading(llvm::from_range, places);
  for (size_t i = 0; i < leading.size(); ++i)
    leading.insert_range(leading[i]->getPredecessors());
  return [leading = std::move(leading)](Block *branch) {
    auto leads = [&](Block *next) { return leading.contains(next); };
    return llvm::count_if(branch->getSuccessors(), leads) > 1;
  };
}

bool simt::hasDivergentBarrier(Region &body, bool mayLeave) {
  SmallVector<Block *> barriers;
  for (Block &block : body)
    if (llvm::any_of(llvm::make_pointer_range(block), isBlockBarrier))
      barriers.push_back(&block);
  if (barriers.empty())
    return false;

  auto hasSeveralWays = hasSeveralWaysTo(barriers);
  DivergentBlocks divergent;
  divergent.addThreadValues(body);
  divergent.spread(
      [&](Block *branch) { return !mayLeave || hasSeveralWays(branch); });
  return llvm::any_of(barriers,
                      [&](Block *block) { return divergent.contains(block); });
}

DenseSet<Value> simt::findDivergentValues(Region &body) {
  DivergentBlocks divergent;
  divergent.addThreadValues(body);
  divergent.spread([](Block *) { return true; });
  return divergent.takeValues();
}

/// Whether the lanes of a warp agree on a result, whatever they give as `use`.
static bool isSharedByWarp(OpOperand &use) {
  if (auto ballot = dyn_cast<BallotOp>(use.getOwner()))
    return use == ballot.getPredicateMutable();
  if (isa<NamedBarrierOp>(use.getOwner()))
    return true;
  auto shuffle = dyn_cast<ShuffleOp>(use.getOwner());
  return shuffle && shuffle.getMode() == ShuffleMode::Index &&
         use == shuffle.getValueMutable();
}

DenseSet<Block *> simt::findPartingBranches(ArrayRef<Block *> seeds,
                                            ArrayRef<Block *> places) {
  auto hasSeveralWays = hasSeveralWaysTo(places);
  DenseSet<Block *> parting;
  DivergentBlocks divergent(isSharedByWarp);
  divergent.addBranches(seeds);
  divergent.spread([&](Block *branch) {
    return hasSeveralWays(branch) && parting.insert(branch).second;
  });
  return parting;
}
