//===- BoundedLoops.h - Loops that end although they poll -------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_BOUNDEDLOOPS_H
#define PTX_DIALECT_SIMT_ANALYSIS_BOUNDEDLOOPS_H

#include "mlir/Analysis/CFGLoopInfo.h"

namespace mlir::simt {

/// Whether `loop` retries a compare-and-swap with the latest value that it has
/// seen, and only until that takes effect. Each further iteration then means
/// that another thread has just written, so a thread that runs alone leaves.
bool isLockFreeRetry(const CFGLoop &loop);

/// Whether `branch` stays in `loop` only while a counter, which grows in each
/// iteration, is below a bound of 32 bits that a weak load reads. That ends,
/// whatever is written there.
bool isCountingExit(Operation *branch, const CFGLoop &loop);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_ANALYSIS_BOUNDEDLOOPS_H
