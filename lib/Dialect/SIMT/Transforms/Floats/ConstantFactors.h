//===- ConstantFactors.h - Keep a product of constants fused ----*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_CONSTANTFACTORS_H
#define PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_CONSTANTFACTORS_H

#include "PTX/Dialect/SIMT/Analysis/RangeAnalysis.h"

namespace mlir::simt {

/// Mesa rounds the product of an fma if it finds that both factors are
/// constant, even if it finds so only after unrolling a loop. To prevent that,
/// this makes a factor depend on the addend in each such fma among `ops`, the
/// float ops of `function`.
void hideConstantFactors(Operation *function, ArrayRef<Operation *> ops,
                         RangeAnalysis &ranges);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_CONSTANTFACTORS_H
