//===- Alignment.h - Integers that are known multiples ----------*- C++ -*-===//

#ifndef PTX_CONVERSION_LEGALIZE_EXECUTION_MATRICES_ALIGNMENT_H
#define PTX_CONVERSION_LEGALIZE_EXECUTION_MATRICES_ALIGNMENT_H

#include "mlir/IR/Value.h"

namespace mlir::simt {

/// Whether `value` is sure to be a multiple of `alignment`, a power of two.
bool isKnownMultiple(Value value, uint32_t alignment);

} // namespace mlir::simt

#endif // PTX_CONVERSION_LEGALIZE_EXECUTION_MATRICES_ALIGNMENT_H
