//===- NumPy.h - Buffers as .npy files --------------------------*- C++ -*-===//

#ifndef PTX_RUNTIME_NUMPY_H
#define PTX_RUNTIME_NUMPY_H

#include "PTX/Runtime/ElementType.h"

namespace mlir::ptx {

struct NumPyArray {
  const ElementType *type = nullptr;
  /// A part of the file that was parsed.
  StringRef data;
};

/// Takes little-endian integers and floats in C order, of any shape.
llvm::Expected<NumPyArray> parseNumPy(StringRef file);

/// What comes before `bytes` bytes of data in the file of a flat array. NumPy
/// has no `bf16`, which is written as `u16`.
std::string getNumPyHeader(const ElementType &type, uint64_t bytes);

} // namespace mlir::ptx

#endif // PTX_RUNTIME_NUMPY_H
