//===- FloatRange.h - What is known of a float ------------------*- C++ -*-===//
//
// Bounds alone cannot keep a sum from the subnormals, since it may cancel. Its
// grain can: a sum of multiples of the least normal number rounds to another.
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
  /// A sum with a product that is not rounded first, but would be in `term`.
  static FloatRange fusedSum(FloatRange term, int exactGrain,
                             const FloatRange &addend);
  static FloatRange quotient(const FloatRange &a, const FloatRange &b);

  FloatRange negated() const;
  FloatRange absolute() const;
  FloatRange flushed() const;
  /// The part that lies between two bounds, or that has a grain.
  FloatRange within(double lowest, double highest) const;
  FloatRange withGrain(int exponent) const;
  FloatRange join(const FloatRange &other) const;
  /// Gives up most of what has changed since `before`, so that loops converge.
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
  /// Neither bound is subnormal, and only an outer one is infinite.
  double low, high;
  /// No magnitude lies strictly between 0 and 2^`least`.
  int least;
  /// Every finite number is a multiple of 2^`grain`.
  int grain;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_ANALYSIS_FLOATRANGE_H
