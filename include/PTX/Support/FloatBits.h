//===- FloatBits.h - Floats as integer expressions --------------*- C++ -*-===//

#ifndef PTX_SUPPORT_FLOATBITS_H
#define PTX_SUPPORT_FLOATBITS_H

#include "PTX/Support/IntExpr.h"

namespace mlir::ptx {

/// The encoding of a binary float type.
struct FloatFormat {
  explicit FloatFormat(Type floatType);

  /// The encoding of 2^`exponent`, which must be a normal number.
  int64_t powerOfTwo(int exponent) const {
    return int64_t{exponent + bias} << fractionBits;
  }

  mutable FloatType type;
  unsigned width;
  int fractionBits;
  int bias;
  /// The exponent of the least normal number.
  int minExponent;

  /// Encodings. `magnitudeMask` is also the NaN that NVIDIA's devices give.
  /// In a format without infinity, `infinity` is a NaN.
  int64_t magnitudeMask, minNormal, largest, infinity, signBit;
};

/// A scalar float, inspected and changed through its bits. No device flushes
/// or rounds these.
class FloatBits {
public:
  FloatBits(ImplicitLocOpBuilder &builder, Value value);

  /// The float of this type with other bits.
  Value with(const Int::Operand &otherBits) const;
  /// `otherMagnitude` with this float's sign.
  Value withMagnitude(const Int::Operand &otherMagnitude) const {
    return with(sign() | otherMagnitude);
  }

  Int sign() const { return bits & format.signBit; }
  Int magnitude() const { return bits & format.magnitudeMask; }
  Int isNegative() const { return bits.slt(0); }
  Int isNaN() const;
  Int isFinite() const { return magnitude().ult(format.infinity); }
  Int isZeroOrSubnormal() const { return magnitude().ult(format.minNormal); }
  Int isSubnormal() const { return isNonzeroBelow(format.minExponent); }
  /// Whether the magnitude is between 0 and 2^`exponent`, both excluded.
  Int isNonzeroBelow(int exponent) const;

  FloatFormat format;
  Int bits;
};

/// The float of `type` with these bits.
Value fromBits(const Int &bits, Type type);

/// A constant of a float type, or a splat of a vector of them.
Value createFloat(ImplicitLocOpBuilder &builder, Type type, double value);

/// Applies `map` to the operands or, if they are vectors, to each of their
/// positions in turn.
Value mapElements(ImplicitLocOpBuilder &builder, ValueRange operands,
                  function_ref<Value(ValueRange)> map);

} // namespace mlir::ptx

#endif // PTX_SUPPORT_FLOATBITS_H
