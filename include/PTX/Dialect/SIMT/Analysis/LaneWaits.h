//===- LaneWaits.h - Lanes that spin on each other --------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_LANEWAITS_H
#define PTX_DIALECT_SIMT_ANALYSIS_LANEWAITS_H

#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::simt {

/// Whether a lane seems to spin, in one of `spinLoops`, on a word that another
/// lane of its warp will write only once it may run on alone. It is a guess,
/// since the addresses seldom show who writes for whom.
bool seemsToWaitForOwnWarp(func::FuncOp kernel, const CFGLoopInfo &loops,
                           const DenseSet<const CFGLoop *> &spinLoops);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_ANALYSIS_LANEWAITS_H
