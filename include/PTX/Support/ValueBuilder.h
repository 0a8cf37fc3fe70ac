//===- ValueBuilder.h - Build integers, vectors and their bytes -*- C++ -*-===//

#ifndef PTX_SUPPORT_VALUEBUILDER_H
#define PTX_SUPPORT_VALUEBUILDER_H

#include "PTX/Support/IntExpr.h"

namespace mlir::ptx {

/// The size in bytes of an integer, a float or a vector of them.
unsigned getSizeInBytes(Type type);

/// The base of our builders. It makes, reinterprets, slices and joins values
/// with ops of `arith` and `vector`.
class ValueBuilder : public ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;
  /// Inserts before `op`, with its location.
  explicit ValueBuilder(Operation *op)
      : ImplicitLocOpBuilder(op->getLoc(), op) {}

  /// An integer value, for use in formulas.
  Int wrap(Value value) { return {*this, value}; }
  Int constant(unsigned width, int64_t literal) {
    return {*this, width, literal};
  }
  Int flag(bool holds) { return constant(1, holds); }
  Int word(int64_t literal) { return constant(32, literal); }
  Value zero(Type type);

  /// The same bits as another scalar or vector type.
  Value bitcast(Value value, Type type);
  /// The elements of a vector, or the scalar itself.
  SmallVector<Value> unpack(Value value);
  /// The inverse of `unpack`.
  Value pack(Type type, ValueRange elements);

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

} // namespace mlir::ptx

#endif // PTX_SUPPORT_VALUEBUILDER_H
