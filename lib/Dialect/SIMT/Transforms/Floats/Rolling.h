//===- Rolling.h - Many slow fmas as one loop -------------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_ROLLING_H
#define PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_ROLLING_H

#include "PTX/Dialect/SIMT/Analysis/RangeAnalysis.h"

namespace mlir::simt {

/// Computes each long series of doubted fmas among `ops`, the float ops of one
/// function, in a loop. They give way in `ops` to the one fma of the loop, and
/// are returned, with no uses but by one another.
SmallVector<Operation *> rollDoubtedFmas(SmallVectorImpl<Operation *> &ops,
                                         RangeAnalysis &ranges);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_ROLLING_H
