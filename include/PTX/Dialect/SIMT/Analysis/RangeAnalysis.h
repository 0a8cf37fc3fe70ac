//===- RangeAnalysis.h - The ranges of a function's floats ------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_RANGEANALYSIS_H
#define PTX_DIALECT_SIMT_ANALYSIS_RANGEANALYSIS_H

#include "PTX/Dialect/SIMT/Analysis/FloatRange.h"
#include "PTX/Dialect/SIMT/Analysis/RoundedOp.h"

namespace mlir::simt {

/// The condition that `value` is a multiple of 2^`quantum`. The fast path of a
/// float op is exact if its preconditions hold.
struct Precondition {
  Value value;
  int quantum;
};
using Preconditions = SmallVector<Precondition, 3>;

/// Finds the ranges of f32 and f64 values before they are legalised. PTX also
/// carries floats in integers and vectors, so an `i32` has the range of the f32
/// with its bits, an `i64` that of its two words, and a vector that of its
/// elements.
///
/// It visits only what float ops depend on, which upstream's data-flow
/// framework cannot do. Values that it has seen must outlive it.
class RangeAnalysis {
public:
  /// With `flushSubnormals`, an op with `ftz` may keep them.
  explicit RangeAnalysis(bool flushSubnormals) : trustsFtz(!flushSubnormals) {}
  /// An overlay for assumptions: a value that has no range here has the one
  /// that `parent` gives it.
  explicit RangeAnalysis(const RangeAnalysis *parent)
      : parent(parent), trustsFtz(parent->trustsFtz) {}

  static bool isTracked(Type type);

  /// Finds the ranges of the operands and results of `ops`. It keeps those that
  /// have been set or assumed.
  void analyze(ArrayRef<Operation *> ops);
  /// Narrows the range of `op`'s result by what is now known of its operands.
  void update(Operation *op);
  void assume(const Precondition &precondition);
  /// Gives `copy` the range of `original`, unless it has one.
  void copy(Value original, Value copy);

  /// The type of `value` must be tracked.
  FloatRange get(Value value) const;
  bool holds(const Precondition &precondition) const {
    return get(precondition.value).quantum >= precondition.quantum;
  }
  bool mayBeSubnormal(Value value) const {
    return !isTracked(value.getType()) || get(value).mayBeSubnormal();
  }
  /// Whether the result of an fma has the sign and exponent of its addend.
  bool staysInBinade(ValueRange operands) const;

  /// The preconditions under which each term of a sum, a product or an fma is a
  /// multiple of 2^`quantum`, and no operand is subnormal. Those that are
  /// already proved are left out.
  Preconditions getQuantumPreconditions(Arithmetic kind, ValueRange operands,
                                        int quantum) const;
  /// The unproved preconditions under which flushing cannot affect a sum, a
  /// product or an fma that is rounded to nearest.
  Preconditions getPreconditions(Arithmetic kind, ValueRange operands) const;
  /// Unproved preconditions that together imply `precondition`, on the values
  /// that its value is computed from. Nothing if they cannot imply it.
  std::optional<Preconditions>
  propagateToSources(const Precondition &precondition) const;

private:
  std::optional<FloatRange> evaluate(Operation *op) const;
  FloatRange evaluate(Arithmetic kind, ValueRange operands) const;

  const RangeAnalysis *parent = nullptr;
  bool trustsFtz;
  DenseMap<Value, FloatRange> ranges;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_ANALYSIS_RANGEANALYSIS_H
