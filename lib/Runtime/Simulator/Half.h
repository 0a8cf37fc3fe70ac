//===- Half.h - Floats of 16 bits -------------------------------*- C++ -*-===//

#ifndef PTX_RUNTIME_SIMULATOR_HALF_H
#define PTX_RUNTIME_SIMULATOR_HALF_H

#include <cstdint>

namespace mlir::ptx::sim {

/// Arithmetic on these is done in `double`, which is wide enough that a sum, a
/// product or an `fma` is still right after the second rounding.
struct Half {
  Half() = default;
  /// Rounds in the host's current mode.
  explicit Half(double value);
  operator double() const;

  uint16_t bits;
};

float widenBFloat(uint16_t bits);
/// Rounds to the nearest.
uint16_t narrowToBFloat(float value);

} // namespace mlir::ptx::sim

#endif // PTX_RUNTIME_SIMULATOR_HALF_H
