//===- LoopForest.cpp - The loops of a reducible CFG ----------------------===//

#include "LoopForest.h"

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;
using namespace mlir::simt;

/// A side exit that moves into its loop runs once for each iteration in which
/// some lane leaves. So only short ones move.
static constexpr size_t kMaxSideExitOps = 48;

static bool mayRunInsideLoop(Block *block) {
  return block->getSinglePredecessor() && block->getNumSuccessors() == 1 &&
         llvm::hasNItemsOrLess(*block, kMaxSideExitOps) &&
         llvm::none_of(*block,
                       [](Operation &op) { return op.hasTrait<Convergent>(); });
}

LoopForest::LoopForest(Region &body, Block *threadExit)
    : threadExit(threadExit), loops(dominance.getDomTree(&body)) {
  for (Block *block : llvm::ReversePostOrderTraversal<Region *>(&body)) {
    // Of the predecessors, only the sources of back edges are not yet listed.
    BlockInfo info;
    info.forwardEdges =
        llvm::count_if(block->getPredecessors(), [&](Block *predecessor) {
          return blocks.contains(predecessor);
        });
    info.owner = loops.getLoopFor(block);
    if (loops.isLoopHeader(block)) {
      info.headed = info.owner;
      info.owner = info.owner->getParentLoop();
    }
    info.isSideExit =
        block->getNumSuccessors() == 1 && block->getSuccessor(0) == threadExit;
    blocks[block] = info;
  }
  for (auto [order, block] : llvm::enumerate(body))
    blocks[&block].order = order;
  for (const CFGLoop *loop : loops.getLoopsInPreorder())
    absorbSideExits(loop);
}

/// Where a loop's exits lead to several blocks, a flag would have to tell them
/// apart afterwards. Running those blocks before the break often avoids it.
void LoopForest::absorbSideExits(const CFGLoop *loop) {
  SmallVector<Block *> exits;
  loop->getUniqueExitBlocks(exits);
  llvm::erase(exits, threadExit);
  bool hasSeveralTargets = exits.size() > 1;
  for (Block *&exit : exits) {
    if (!hasSeveralTargets || !mayRunInsideLoop(exit) ||
        loops.getLoopFor(exit->getSinglePredecessor()) != loop)
      continue;
    blocks[exit].owner = loop;
    blocks[exit].isSideExit = true;
    exit = exit->getSuccessor(0);
  }
  if (llvm::all_of(exits, [&](Block *exit) { return exit == threadExit; }))
    endingLoops.insert(loop);
}

bool LoopForest::contains(const CFGLoop *loop, Block *block) const {
  const BlockInfo &info = lookup(block);
  return info.headed == loop || loop->contains(info.owner);
}
