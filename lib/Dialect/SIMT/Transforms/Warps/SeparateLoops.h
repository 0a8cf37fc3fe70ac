//===- SeparateLoops.h - Loops that share a header --------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_WARPS_SEPARATELOOPS_H
#define PTX_DIALECT_SIMT_TRANSFORMS_WARPS_SEPARATELOOPS_H

#include "PTX/Dialect/SIMT/Analysis/Progress.h"

namespace mlir::simt {

/// Where only some ways round a loop lead through an op that waits for other
/// lanes, makes the rest an inner loop. Otherwise a lane that takes such a way
/// would wait at the end of the iteration, while the op runs without it. Also
/// keeps later passes and drivers from merging such loops.
void separateLoops(Region &body);

/// Makes the lanes reconverge where `progress` has assumed that they do,
/// whatever later passes and drivers optimise: at the joins before a wait, and
/// at the end of each iteration of a loop around one.
void anchorWaits(Progress &progress, const LoopNest &loops);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_WARPS_SEPARATELOOPS_H
