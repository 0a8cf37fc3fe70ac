//===- FloatRange.h - What is known of a float ------------------*- C++ -*-===//
//
// Bounds alone cannot prove that a sum is not subnormal, since its terms may
// cancel. So a range also has a quantum: a power of two of which every number
// in it is a multiple. A sum of multiples of the least normal number rounds to
// another such multiple, so it is zero or normal.
//
// For example, an `i8` converted to f32 and multiplied by 0.25 lies in about
// [-64, 64], with the quantum 2^-2.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_FLOATRANGE_H
#define PTX_DIALECT_SIMT_ANALYSIS_FLOATRANGE_H

namespace mlir::simt {

/// A set of f32 or f64 numbers. It says nothing of NaN.
struct FloatRange {
  /// Every float of `width` bits.
  static FloatRange any(unsigned width);
  static FloatRange constant(unsigned width, double value);

  /// The ranges of results, however they are rounded.
  static FloatRange sum(const FloatRange &a, const FloatRange &b);
  static FloatRange product(const FloatRange &a, const FloatRange &b,
                            bool isSquare);
  static FloatRange fma(const FloatRange &a, const FloatRange &b, bool isSquare,
                        const FloatRange &c);
  /// The range of `addend` plus a product that is not rounded first. `term` is
  /// the range of the rounded product, and `exactQuantum` the quantum of the
  /// exact one.
  static FloatRange fusedSum(FloatRange term, int exactQuantum,
                             const FloatRange &addend);
  static FloatRange quotient(const FloatRange &a, const FloatRange &b);

  FloatRange negated() const;
  FloatRange absolute() const;
  FloatRange flushed() const;
  /// The numbers of this range that lie between two bounds, or that are
  /// multiples of 2^`exponent`.
  FloatRange within(double lowest, double highest) const;
  FloatRange withQuantum(int exponent) const;
  FloatRange join(const FloatRange &other) const;
  /// Loosens the members that have changed since `before`, so that the analysis
  /// of a loop reaches a fixed point.
  FloatRange widened(const FloatRange &before) const;

  double getMinMagnitude() const;
  double getMaxMagnitude() const;
  /// The exponent of the least normal number.
  int getMinExponent() const;
  int getFractionBits() const;
  bool mayBeSubnormal() const { return least < getMinExponent(); }
  /// Whether all numbers are normal, and have one sign and one exponent.
  bool isInOneBinade() const;

  bool operator==(const FloatRange &other) const;

  unsigned width;
  /// The bounds. Neither is subnormal; `low` is never +inf, nor `high` -inf.
  double low, high;
  /// No magnitude lies strictly between 0 and 2^`least`.
  int least;
  /// Every finite number is a multiple of 2^`quantum`.
  int quantum;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_ANALYSIS_FLOATRANGE_H
