//===- Step.h - An operation on its operands --------------------*- C++ -*-===//

#ifndef PTX_RUNTIME_SIMULATOR_STEP_H
#define PTX_RUNTIME_SIMULATOR_STEP_H

#include "Operations.h"

namespace mlir::ptx::sim {

/// DPP: each lane takes its first source from another.
struct LanePattern {
  static constexpr int8_t kNoLane = -1;

  /// Reads and removes the modifiers of DPP, if `statement` has them.
  static std::optional<LanePattern> decode(Statement &statement);

  std::array<int8_t, kMaxLanes> sources = {};
  uint64_t writtenLanes = ~uint64_t{0};
  /// A lane without a source reads zero. Otherwise it writes nothing.
  bool readsZero = false;
  /// A lane that is masked off counts as a source.
  bool readsInactive = false;
};

/// An ALU instruction is one step; or two, if it is packed or dual.
struct Step {
  /// Gives the lanes that have a result. It changes no register, so that two
  /// steps can both read before either writes.
  uint64_t compute(Wave &wave, Results &results) const;
  void write(Wave &wave, const Results &results, uint64_t lanes) const;

  const AluOperation *operation = nullptr;
  SmallVector<Operand, AluOperation::kMaxSources> sources;
  Operand result;
  /// Where the flags go: a mask of lanes, or SCC.
  Operand flags;
  std::optional<LanePattern> pattern;
  /// A bit for each source that is an f16, to be widened to the f32 it is used
  /// as.
  uint8_t widenedSources = 0;
  /// It runs once, whatever EXEC holds.
  bool isScalar = false;
  bool clamps = false;
  /// The flags go to EXEC too.
  bool masksLanes = false;
};

} // namespace mlir::ptx::sim

#endif // PTX_RUNTIME_SIMULATOR_STEP_H
