//===- BufferSpaces.h - Keep a read-only space in a buffer ------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_MEMORY_BUFFERSPACES_H
#define PTX_DIALECT_SIMT_TRANSFORMS_MEMORY_BUFFERSPACES_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Support/ValueBuilder.h"

namespace mlir::simt {

/// Rewrites `op`, if it concerns `space`, for that space being the `size` bytes
/// of read-only global memory behind the hidden argument `buffer`.
void moveSpaceToBuffer(Operation *op, Space space, HiddenKind buffer,
                       uint64_t size);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_MEMORY_BUFFERSPACES_H
