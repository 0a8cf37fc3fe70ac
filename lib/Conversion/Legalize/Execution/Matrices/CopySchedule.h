//===- CopySchedule.h - When asynchronous copies complete -------*- C++ -*-===//

#ifndef PTX_CONVERSION_LEGALIZE_EXECUTION_MATRICES_COPYSCHEDULE_H
#define PTX_CONVERSION_LEGALIZE_EXECUTION_MATRICES_COPYSCHEDULE_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "mlir/IR/Dominance.h"
#include "llvm/ADT/MapVector.h"

#include <map>

namespace mlir::simt {

/// Decides which copies to complete before each op and on each edge.
///
/// What a block admits as pending is only a matter of speed: each edge into it
/// completes the copies that it does not admit, or admits only younger.
class CopySchedule {
public:
  /// Copies that start one after the other, and so can complete together.
  struct Batch {
    SmallVector<AsyncCopyOp, 4> copies;
    unsigned bytes = 0;
  };

  /// Every block of `body` must be reachable.
  CopySchedule(Region &body, unsigned maxBytes);

  /// In reverse post-order, which numbers them.
  SmallVector<Batch, 0> batches;
  llvm::MapVector<Operation *, SmallVector<unsigned>> beforeOps;
  llvm::MapVector<BlockOperand *, SmallVector<unsigned>> onEdges;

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

} // namespace mlir::simt

#endif // PTX_CONVERSION_LEGALIZE_EXECUTION_MATRICES_COPYSCHEDULE_H
