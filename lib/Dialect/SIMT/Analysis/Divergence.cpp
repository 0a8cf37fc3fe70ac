//===- Divergence.cpp - Where threads go different ways -------------------===//

#include "PTX/Dialect/SIMT/Analysis/SyncAnalysis.h"
#include "PTX/Dialect/SIMT/Analysis/Taint.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Dominance.h"

using namespace mlir;
using namespace mlir::simt;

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
  // Threads that have parted are still apart once some of them have left.
  divergent.spread([&](Block *branch) {
    return !mayLeave || hasSeveralWays(branch) || divergent.contains(branch);
  });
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
