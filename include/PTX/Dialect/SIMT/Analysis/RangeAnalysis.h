//===- RangeAnalysis.h - The ranges of a function's floats ------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_RANGEANALYSIS_H
#define PTX_DIALECT_SIMT_ANALYSIS_RANGEANALYSIS_H

#include "PTX/Dialect/SIMT/Analysis/FloatRange.h"
#include "PTX/Dialect/SIMT/Analysis/RoundedOp.h"

namespace mlir::simt {

/// The demand that a value be a multiple of 2^`grain`.
struct Need {
  Value value;
  int grain;
};
using Needs = SmallVector<Need, 3>;

/// Knows f32 and f64 values before they are legalised. PTX also carries floats
/// in integers and vectors, so an `i32` has the range of the f32 with its bits,
/// an `i64` that of its two words, and a vector that of its elements.
///
/// It visits only what float ops depend on, which upstream's data-flow
/// framework cannot do. Values that it has seen must outlive it.
class RangeAnalysis {
public:
  /// With `flushSubnormals`, an op with `ftz` may keep them.
  explicit RangeAnalysis(bool flushSubnormals) : trustsFtz(!flushSubnormals) {}
  /// What this one does not know, it asks of `parent`.
  explicit RangeAnalysis(const RangeAnalysis *parent)
      : parent(parent), trustsFtz(parent->trustsFtz) {}

  static bool isTracked(Type type);

  /// Finds the ranges of the operands and results of `ops`. It keeps those that
  /// have been set or assumed.
  void analyze(ArrayRef<Operation *> ops);
  /// Narrows the range of `op`'s result by what is now known of its operands.
  void update(Operation *op);
  void assume(const Need &need);
  /// Gives `copy` the range of `original`, unless it has one.
  void copy(Value original, Value copy);

  /// The type of `value` must be tracked.
  FloatRange get(Value value) const;
  bool holds(const Need &need) const {
    return get(need.value).grain >= need.grain;
  }
  bool mayBeSubnormal(Value value) const {
    return !isTracked(value.getType()) || get(value).mayBeSubnormal();
  }
  /// Whether the result of an fma has the sign and exponent of its addend.
  bool staysInBinade(ValueRange operands) const;

  /// What it still takes for each term of a sum, a product or an fma to be a
  /// multiple of 2^`grain`, and for no operand to be subnormal.
  Needs getGrainNeeds(Arithmetic kind, ValueRange operands, int grain) const;
  /// What it still takes for no flushing to affect a sum, a product or an fma
  /// that is rounded to nearest.
  Needs getNeeds(Arithmetic kind, ValueRange operands) const;
  /// What it still takes, of the values that `need`'s is made from, to meet it.
  /// Nothing if they cannot.
  std::optional<Needs> passOn(const Need &need) const;

private:
  std::optional<FloatRange> evaluate(Operation *op) const;
  FloatRange evaluate(Arithmetic kind, ValueRange operands) const;

  const RangeAnalysis *parent = nullptr;
  bool trustsFtz;
  DenseMap<Value, FloatRange> ranges;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_ANALYSIS_RANGEANALYSIS_H
