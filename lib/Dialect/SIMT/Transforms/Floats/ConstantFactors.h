//===- ConstantFactors.h - Keep a product of constants fused ----*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_CONSTANTFACTORS_H
#define PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_CONSTANTFACTORS_H

#include "PTX/Dialect/SIMT/Analysis/RangeAnalysis.h"

namespace mlir::simt {

/// Mesa rounds the product of an fma whose factors it finds to be constant, be
/// it only after unrolling a loop. Where an fma among `ops`, the float ops of
/// `function`, may be one, this makes a factor depend on the addend.
void hideConstantFactors(Operation *function, ArrayRef<Operation *> ops,
                         RangeAnalysis &ranges);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_CONSTANTFACTORS_H
