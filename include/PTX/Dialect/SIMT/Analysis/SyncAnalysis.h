//===- SyncAnalysis.h - How threads depend on each other --------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_SYNCANALYSIS_H
#define PTX_DIALECT_SIMT_ANALYSIS_SYNCANALYSIS_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "mlir/Analysis/CFGLoopInfo.h"

namespace mlir::simt {

inline bool isWarpOp(Operation *op) { return isa<WarpOpInterface>(op); }

inline bool isBlockBarrier(Operation *op) {
  return op->hasTrait<BlockBarrier>();
}

/// The lanes that `op` waits for, or null if it has no mask.
Value getMemberMask(Operation *op);
bool hasFullMask(Operation *op);

template <typename AccessOp>
bool mayBeLocal(Operation *op) {
  auto access = dyn_cast<AccessOp>(op);
  return access && (access.getSpace() == Space::Local ||
                    access.getSpace() == Space::Generic);
}

/// Whether equal operands give every thread of the block equal results.
bool keepsUniformity(Operation *op);

/// Whether `op` lets a thread see what another has written in the meantime.
bool isPoll(Operation *op);

/// Whether `op` is a poll of the kind with which a lock is taken.
bool isSwap(Operation *op);

/// Whether `op` is a poll that leaves memory as it is.
bool isPeek(Operation *op);

/// Whether every cycle of `body` has one entry.
bool isReducible(Region &body);

/// The loops that may wait for another thread: they hold a poll, and a branch
/// that depends on one.
DenseSet<const CFGLoop *> findSpinLoops(Region &body, const CFGLoopInfo &loops);

/// Whether each lane spins in `loop` on its own, repeating one swap. The lane
/// that gets such a lock must go on without waiting for the rest of its warp.
bool takesLock(const CFGLoop &loop);

/// Whether the threads of a block may disagree on reaching some barrier of the
/// kernel `body`. With `mayLeave`, a thread that will reach no more barriers
/// does not count. Threads must end by returning, and not by `simt.exit`.
bool hasDivergentBarrier(Region &body, bool mayLeave);

/// The values of the kernel `body` on which the threads of a block may
/// disagree.
DenseSet<Value> findDivergentValues(Region &body);

/// The blocks at whose end the lanes of a warp may part: `seeds`, and those
/// that depend on them. A lane that can reach none of `places` does not count.
DenseSet<Block *> findPartingBranches(ArrayRef<Block *> seeds,
                                      ArrayRef<Block *> places);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_ANALYSIS_SYNCANALYSIS_H
