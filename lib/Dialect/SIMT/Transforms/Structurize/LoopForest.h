//===- LoopForest.h - The loops of a reducible CFG --------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_STRUCTURIZE_LOOPFOREST_H
#define PTX_DIALECT_SIMT_TRANSFORMS_STRUCTURIZE_LOOPFOREST_H

#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/IR/Dominance.h"

namespace mlir::simt {

/// What the structuriser needs to know about each block. It is all computed
/// beforehand, since the structuriser takes the CFG apart as it goes.
class LoopForest {
public:
  /// `threadExit`, if not null, is the block at which a thread ends.
  LoopForest(Region &body, Block *threadExit);

  struct BlockInfo {
    /// The position in the source.
    unsigned order = 0;
    /// The edges into the block, other than back edges.
    unsigned forwardEdges = 0;
    /// The loop in whose body the block goes; for a header, the loop's parent.
    const CFGLoop *owner = nullptr;
    /// The loop that the block is the header of.
    const CFGLoop *headed = nullptr;
    /// The block does a little work, and then leaves its loop or ends the
    /// thread: what follows it need not nest in an else branch.
    bool isSideExit = false;
  };

  const BlockInfo &lookup(Block *block) const { return blocks.at(block); }

  /// Whether `block` goes inside the body of `loop`, however deeply.
  bool contains(const CFGLoop *loop, Block *block) const;

  /// Whether the thread's exit is the only way out of `loop`.
  bool onlyEndsThread(const CFGLoop *loop) const {
    return endingLoops.contains(loop);
  }

private:
  void absorbSideExits(const CFGLoop *loop);

  Block *threadExit;
  DominanceInfo dominance;
  CFGLoopInfo loops;
  DenseMap<Block *, BlockInfo> blocks;
  DenseSet<const CFGLoop *> endingLoops;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_STRUCTURIZE_LOOPFOREST_H
