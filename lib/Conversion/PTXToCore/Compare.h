//===- Compare.h - Pieces of comparisons ------------------------*- C++ -*-===//

#ifndef PTX_CONVERSION_PTXTOCORE_COMPARE_H
#define PTX_CONVERSION_PTXTOCORE_COMPARE_H

#include "Lowering.h"

namespace mlir::ptx {

Int compareIntegers(const Int &a, const Int &b, Comparison comparison,
                    bool isSigned);

/// Applies the Boolean operation, if any, of `set` or `setp`.
Int combinePredicates(const Int &holds, std::optional<BoolOp> operation,
                      Value c);

} // namespace mlir::ptx

#endif // PTX_CONVERSION_PTXTOCORE_COMPARE_H
