//===- Comparison.h - Two devices' results ----------------------*- C++ -*-===//

#ifndef PTX_RUNTIME_COMPARISON_H
#define PTX_RUNTIME_COMPARISON_H

#include "PTX/Runtime/ElementType.h"

namespace mlir::ptx {

/// A finite float may be off by `absolute + relative * |reference|`. If both
/// are zero, the bits must match.
struct Tolerance {
  double absolute = 0;
  double relative = 0;
};

/// Compares two buffers of one size, prints a line that says how they differ,
/// and succeeds if they agree. Any NaN agrees with any other.
LogicalResult compareBuffers(raw_ostream &os, StringRef name,
                             ArrayRef<uint8_t> data,
                             ArrayRef<uint8_t> reference,
                             const ElementType &type, Tolerance tolerance);

} // namespace mlir::ptx

#endif // PTX_RUNTIME_COMPARISON_H
