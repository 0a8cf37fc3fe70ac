//===- BufferSpaces.h - Keep a read-only space in a buffer ------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_MEMORY_BUFFERSPACES_H
#define PTX_DIALECT_SIMT_TRANSFORMS_MEMORY_BUFFERSPACES_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Support/ValueBuilder.h"

namespace mlir::simt {

/// Where a space starts for a program that looks at its addresses: not at 0,
/// and at a multiple of `alignment`. NVIDIA's shared memory starts at 1,024.
constexpr int64_t getFirstAddress(uint64_t alignment) {
  return static_cast<int64_t>(std::clamp<uint64_t>(alignment, 1024, 1 << 30));
}

/// Rewrites `op`, if it concerns `space`, for that space being the `size` bytes
/// of read-only global memory behind the hidden argument `buffer`, of which the
/// first has the address `firstAddress`.
void moveSpaceToBuffer(Operation *op, Space space, HiddenKind buffer,
                       uint64_t size, int64_t firstAddress = 0);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_MEMORY_BUFFERSPACES_H
