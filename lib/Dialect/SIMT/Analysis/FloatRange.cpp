//===- FloatRange.cpp - What is known of a float --------------------------===//

#include "PTX/Dialect/SIMT/Analysis/FloatRange.h"

#include "llvm/ADT/bit.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <tuple>

using mlir::simt::FloatRange;

/// The exponent of the quantum that zero is given. A greater one would prove
/// nothing more.
constexpr int kCoarsest = 64;
/// More than the relative error of a rounding, and of these computations.
constexpr double kSlack = 0x1p-22;

int FloatRange::getMinExponent() const {
  return (width == 32 ? FLT_MIN_EXP : DBL_MIN_EXP) - 1;
}

int FloatRange::getFractionBits() const {
  return (width == 32 ? FLT_MANT_DIG : DBL_MANT_DIG) - 1;
}

double FloatRange::getMinMagnitude() const {
  return std::max({low, -high, 0.0});
}

double FloatRange::getMaxMagnitude() const { return std::max(-low, high); }

bool FloatRange::isInOneBinade() const {
  return getMinMagnitude() > 0 && std::isfinite(getMaxMagnitude()) &&
         std::ilogb(low) == std::ilogb(high);
}

bool FloatRange::operator==(const FloatRange &other) const {
  return std::tie(low, high, least, quantum) ==
         std::tie(other.low, other.high, other.least, other.quantum);
}

/// Restores the invariants, and tightens each member by what the others imply.
static FloatRange normalize(FloatRange range) {
  double minNormal = std::ldexp(1.0, range.getMinExponent());
  double largest = range.width == 32 ? FLT_MAX : DBL_MAX;
  auto roundUp = [&](double bound) -> double {
    if (bound != 0 && std::abs(bound) < minNormal)
      return bound < 0 ? 0 : minNormal;
    return bound > largest ? HUGE_VAL : std::max(bound, -largest);
  };
  range.low = -roundUp(-range.low);
  range.high = roundUp(range.high);

  int finest = range.getMinExponent() - range.getFractionBits();
  range.least = std::max(range.least, range.quantum);
  if (double magnitude = range.getMinMagnitude(); magnitude > 0)
    range.least = std::max(range.least, std::ilogb(magnitude));
  range.least = std::clamp(range.least, finest, kCoarsest);
  range.quantum =
      std::clamp(std::max(range.quantum, range.least - range.getFractionBits()),
                 finest, kCoarsest);
  return range;
}

/// The range of the floats next to the real numbers in `exact`.
static FloatRange round(FloatRange exact) {
  exact.low *= exact.low > 0 ? 1 - kSlack : 1 + kSlack;
  exact.high *= exact.high < 0 ? 1 - kSlack : 1 + kSlack;
  return normalize(exact);
}

FloatRange FloatRange::any(unsigned width) {
  FloatRange range{width, -HUGE_VAL, HUGE_VAL, 0, 0};
  range.least = range.quantum =
      range.getMinExponent() - range.getFractionBits();
  return range;
}

FloatRange FloatRange::constant(unsigned width, double value) {
  if (std::isnan(value))
    return any(width);
  int least = kCoarsest, quantum = kCoarsest;
  if (value != 0 && std::isfinite(value)) {
    least = std::ilogb(value);
    int lastBit = least - (DBL_MANT_DIG - 1);
    auto digits = static_cast<uint64_t>(std::ldexp(std::abs(value), -lastBit));
    quantum = lastBit + llvm::countr_zero(digits);
  }
  return normalize({width, value, value, least, quantum});
}

/// The exact product, which is no float.
static FloatRange multiply(const FloatRange &a, const FloatRange &b,
                           bool isSquare) {
  // The bounds must not turn into NaN, nor by underflow into zero.
  auto times = [](double x, double y) {
    return x == 0 || y == 0
               ? 0
               : std::copysign(std::max(std::abs(x * y), DBL_TRUE_MIN), x * y);
  };
  auto [low, high] = std::minmax({times(a.low, b.low), times(a.low, b.high),
                                  times(a.high, b.low), times(a.high, b.high)});
  return {a.width, isSquare ? std::max(low, 0.0) : low, high, a.least + b.least,
          a.quantum + b.quantum};
}

/// The rounded sum of terms of at most `precision` bits.
static FloatRange add(const FloatRange &a, const FloatRange &b, int precision) {
  int quantum = std::min(a.quantum, b.quantum);
  // To cancel much of a large term, the other must be large too.
  double large = std::max(a.getMinMagnitude(), b.getMinMagnitude());
  if (large > 0)
    quantum = std::max(quantum, std::ilogb(large) - precision);
  return round({a.width, a.low + b.low, a.high + b.high, quantum, quantum});
}

FloatRange FloatRange::sum(const FloatRange &a, const FloatRange &b) {
  return add(a, b, a.getFractionBits() + 1);
}

FloatRange FloatRange::product(const FloatRange &a, const FloatRange &b,
                               bool isSquare) {
  return round(multiply(a, b, isSquare));
}

FloatRange FloatRange::fma(const FloatRange &a, const FloatRange &b,
                           bool isSquare, const FloatRange &c) {
  return fusedSum(product(a, b, isSquare), a.quantum + b.quantum, c);
}

FloatRange FloatRange::fusedSum(FloatRange term, int exactQuantum,
                                const FloatRange &addend) {
  // The bounds of the rounded product cover the exact one, but its quantum may
  // be too coarse.
  term.quantum = exactQuantum;
  return add(term, addend, 2 * (term.getFractionBits() + 1));
}

FloatRange FloatRange::quotient(const FloatRange &a, const FloatRange &b) {
  FloatRange result = any(a.width);
  if (b.getMinMagnitude() == 0)
    return result;
  result.high =
      std::max(a.getMaxMagnitude() / b.getMinMagnitude(), DBL_TRUE_MIN);
  result.low = a.low >= 0 && b.low > 0 ? 0 : -result.high;
  return round(result);
}

FloatRange FloatRange::negated() const {
  return {width, -high, -low, least, quantum};
}

FloatRange FloatRange::absolute() const {
  return {width, getMinMagnitude(), getMaxMagnitude(), least, quantum};
}

FloatRange FloatRange::flushed() const {
  return {width, low, high, std::max(least, getMinExponent()), quantum};
}

FloatRange FloatRange::within(double lowest, double highest) const {
  return normalize({width, std::clamp(low, lowest, highest),
                    std::clamp(high, lowest, highest), least, quantum});
}

FloatRange FloatRange::withQuantum(int exponent) const {
  return normalize({width, low, high, least, std::max(quantum, exponent)});
}

FloatRange FloatRange::join(const FloatRange &other) const {
  return {width, std::min(low, other.low), std::max(high, other.high),
          std::min(least, other.least), std::min(quantum, other.quantum)};
}

FloatRange FloatRange::widened(const FloatRange &before) const {
  FloatRange result = *this, worst = any(width);
  if (low != before.low)
    result.low = low >= 0 ? 0 : worst.low;
  if (high != before.high)
    result.high = high <= 0 ? 0 : worst.high;
  for (int FloatRange::*member : {&FloatRange::least, &FloatRange::quantum})
    if (this->*member != before.*member)
      result.*member =
          this->*member >= getMinExponent() ? getMinExponent() : worst.*member;
  return result;
}
