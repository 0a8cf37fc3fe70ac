//===- Bits.h - Take values apart by bytes ----------------------*- C++ -*-===//

#ifndef PTX_CONVERSION_LEGALIZE_BITS_H
#define PTX_CONVERSION_LEGALIZE_BITS_H

#include "PTX/Support/IntExpr.h"

namespace mlir::simt {

/// A builder, placed before an op, that slices and joins the bytes of values.
class BitBuilder : public ImplicitLocOpBuilder {
public:
  explicit BitBuilder(Operation *before)
      : ImplicitLocOpBuilder(before->getLoc(), before) {}

  ptx::Int wrap(Value value) { return {*this, value}; }
  ptx::Int word(int64_t literal) { return {*this, 32, literal}; }

  /// Reinterprets a scalar as another of the same width.
  Value bitcast(Value value, Type type);

  /// The `size` bytes at `offset` of a scalar or vector, as an integer.
  Value extractBytes(Value value, unsigned offset, unsigned size);
  /// The value of `type` whose bytes, lowest first, are those of `pieces`.
  Value concatenate(ArrayRef<Value> pieces, Type type);

  /// The 32-bit word that holds the byte at `address`, and how far up it lies.
  struct WordPosition {
    Value address;
    Value shift;
  };
  WordPosition locateInWord(Value address);
  /// The field of `width` bits at `shift` in the word `bits`.
  Value extractField(Value bits, Value shift, unsigned width);
  /// `bits` with zeros in that field.
  Value clearField(Value bits, Value shift, unsigned width);
  /// A word that is zero but for `field` at `shift`.
  Value placeField(Value field, Value shift);
};

} // namespace mlir::simt

#endif // PTX_CONVERSION_LEGALIZE_BITS_H
