//===- Alignment.h - Integers that are known multiples ----------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_ALIGNMENT_H
#define PTX_DIALECT_SIMT_ANALYSIS_ALIGNMENT_H

#include "mlir/IR/Value.h"

namespace mlir::simt {

/// Whether `value` is sure to be a multiple of `alignment`, a power of two.
bool isKnownMultiple(Value value, uint32_t alignment);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_ANALYSIS_ALIGNMENT_H
