//===- Accesses.h - Treat all memory accesses alike -------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_UTILS_ACCESSES_H
#define PTX_DIALECT_SIMT_TRANSFORMS_UTILS_ACCESSES_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Support/ValueBuilder.h"

namespace mlir::simt {

/// An address as a value and the constant, perhaps 0, that is added to it.
std::pair<Value, int64_t> splitConstantOffset(Value address);

/// Rewrites `op`, if it concerns `space`, for that space being the `size` bytes
/// of read-only global memory behind the hidden argument `buffer`.
void moveSpaceToBuffer(Operation *op, Space space, HiddenKind buffer,
                       uint64_t size);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_UTILS_ACCESSES_H
