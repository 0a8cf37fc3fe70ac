//===- NumPy.h - Buffers as .npy files --------------------------*- C++ -*-===//

#ifndef PTX_RUNTIME_NUMPY_H
#define PTX_RUNTIME_NUMPY_H

#include "PTX/Runtime/ElementType.h"

namespace mlir::ptx {

constexpr StringLiteral kNumPyMagic = "\x93NUMPY";

struct NumPyArray {
  const ElementType *type = nullptr;
  SmallVector<uint64_t> shape;
  /// Little-endian and in C order, however the file has them.
  std::vector<uint8_t> data;
};

/// Takes integers, booleans and floats.
llvm::Expected<NumPyArray> parseNumPy(StringRef file);

/// What comes before `bytes` bytes of data in a file. The array has `shape` if
/// that fits, and is flat otherwise. NumPy has no `bf16`, which is written as
/// `u16`.
std::string getNumPyHeader(const ElementType &type, uint64_t bytes,
                           std::optional<ArrayRef<uint64_t>> shape);

} // namespace mlir::ptx

#endif // PTX_RUNTIME_NUMPY_H
