//===- Rolling.h - Many slow fmas as one loop -------------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_ROLLING_H
#define PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_ROLLING_H

#include "PTX/Dialect/SIMT/Analysis/RangeAnalysis.h"

namespace mlir::simt {

/// Rolls each long series of slow-path fmas among `ops`, the float ops of one
/// function, into a loop. In `ops`, the loop's one fma replaces the series.
/// Returns the replaced fmas, which are now used only by one another.
SmallVector<Operation *> rollSlowPathFmas(SmallVectorImpl<Operation *> &ops,
                                          RangeAnalysis &ranges);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_ROLLING_H
