//===- SeparateLoops.cpp - Loops that share a header ----------------------===//

#include "SeparateLoops.h"

#include "Utils/PassDetail.h"
#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/IR/Dominance.h"

using namespace mlir;
using namespace mlir::simt;

static bool waitsForLanes(Operation &op) {
  if (auto warpOp = dyn_cast<WarpOpInterface>(op)) {
    Value mask = warpOp.getMemberMask();
    return mask && !mask.getDefiningOp<ActiveMaskOp>();
  }
  return mayBeConvergent(&op) ||
         (isa<LaneIdOp>(op) && kWholeWarpAttr.isOn(&op));
}

/// The edges into the header of `loop` that should enter an outer loop, if it
/// needs one.
static SmallVector<BlockOperand *> findOuterEdges(const CFGLoop &loop) {
  if (loop.getNumBackEdges() < 2)
    return {};
  Block *header = loop.getHeader();
  // The blocks that a lane may leave after it has waited in this iteration.
  SetVector<Block *> behind;
  for (Block *block : loop.blocks())
    if (llvm::any_of(*block, waitsForLanes))
      behind.insert(block);
  for (size_t i = 0; i < behind.size(); ++i)
    for (Block *next : behind[i]->getSuccessors())
      if (next != header && loop.contains(next))
        behind.insert(next);

  SmallVector<BlockOperand *> edges;
  bool hasInner = false, hasOuter = false;
  for (BlockOperand &edge : header->getUses()) {
    Block *from = edge.getOwner()->getBlock();
    hasOuter |= behind.contains(from);
    if (loop.contains(from) && !behind.contains(from))
      hasInner = true;
    else
      edges.push_back(&edge);
  }
  if (!hasInner || !hasOuter)
    edges.clear();
  return edges;
}

/// Whether an optimiser could empty and then bypass `block`, a place where ways
/// join just before they do so again.
static bool mayBeBypassed(Block &block) {
  auto jump = dyn_cast<cf::BranchOp>(block.back());
  auto isLocal = [&](Value value) {
    return !value.isUsedOutsideOfBlock(&block);
  };
  return jump && !block.getSinglePredecessor() && !block.isEntryBlock() &&
         llvm::all_of(block.getArguments(), isLocal) &&
         llvm::all_of(llvm::make_pointer_range(block.without_terminator()),
                      wouldOpBeTriviallyDead);
}

/// Makes sure that `block` stays, with a barrier that waits for nobody.
static void anchor(Block *block) {
  ImplicitLocOpBuilder builder(block->back().getLoc(), &block->back());
  WarpBarrierOp::create(builder, arith::ConstantIntOp::create(builder, 0, 32));
}

/// Leads `edges`, which all enter one header, through a block that stays.
static void joinEdges(ArrayRef<BlockOperand *> edges) {
  Block *header = edges.front()->get();
  Location loc = header->front().getLoc();
  OpBuilder builder(loc.getContext());
  Block *join = builder.createBlock(
      header, header->getArgumentTypes(),
      SmallVector<Location>(header->getNumArguments(), loc));
  cf::BranchOp::create(builder, loc, header, join->getArguments());
  anchor(join);
  for (BlockOperand *edge : edges)
    edge->set(join);
}

static bool mayMergeWithInnerLoop(const CFGLoop &loop,
                                  const CFGLoopInfo &loops) {
  Block *header = loop.getHeader();
  auto waits = [](Block *block) { return llvm::any_of(*block, waitsForLanes); };
  return mayBeBypassed(*header) && header->getSuccessor(0) != header &&
         loops.isLoopHeader(header->getSuccessor(0)) &&
         llvm::any_of(loop.blocks(), waits);
}

void simt::separateLoops(Region &body) {
  auto isCandidate = [](Block &block) {
    return llvm::hasNItemsOrMore(block.getUses(), 3) || mayBeBypassed(block);
  };
  if (llvm::none_of(body, isCandidate) ||
      llvm::none_of(body.getOps(), waitsForLanes))
    return;
  DominanceInfo dominance;
  CFGLoopInfo loops(dominance.getDomTree(&body));
  SmallVector<SmallVector<BlockOperand *>, 0> splits;
  for (const CFGLoop *loop : loops.getLoopsInPreorder()) {
    splits.push_back(findOuterEdges(*loop));
    if (mayMergeWithInnerLoop(*loop, loops))
      anchor(loop->getHeader());
  }
  for (ArrayRef<BlockOperand *> edges : splits)
    if (!edges.empty())
      joinEdges(edges);
}

void simt::anchorWaits(Progress &progress, const LoopNest &loops) {
  SmallVector<Block *> joins = progress.findJoinsBeforeWaits();
  // LLVM makes nested loops of one that has several back edges.
  DenseSet<const CFGLoop *> seen;
  SmallVector<SmallVector<BlockOperand *>, 0> backEdges;
  for (Progress::Wait wait : progress.getWaits())
    for (const CFGLoop *loop = loops.getLoopFor(wait.header);
         loop && seen.insert(loop).second; loop = loop->getParentLoop())
      backEdges.push_back(llvm::filter_to_vector(
          llvm::make_pointer_range(loop->getHeader()->getUses()),
          [&](BlockOperand *edge) {
            return loop->contains(edge->getOwner()->getBlock());
          }));
  for (ArrayRef<BlockOperand *> edges : backEdges)
    if (edges.size() > 1)
      joinEdges(edges);
  llvm::for_each(joins, anchor);
}
