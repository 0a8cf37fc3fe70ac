//===- Bits.h - Build integer and bit expressions ---------------*- C++ -*-===//

#ifndef PTX_CONVERSION_LEGALIZE_BITS_H
#define PTX_CONVERSION_LEGALIZE_BITS_H

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::simt {

/// A builder of folded integer arithmetic, placed before an op.
class BitBuilder : public ImplicitLocOpBuilder {
public:
  explicit BitBuilder(Operation *before)
      : ImplicitLocOpBuilder(before->getLoc(), before) {}

  Value constant(Type type, uint64_t value);
  Value i32(uint64_t value) { return constant(getI32Type(), value); }

  template <typename OpTy>
  Value apply(Value lhs, Value rhs) {
    return createOrFold<OpTy>(lhs, rhs);
  }
  template <typename OpTy>
  Value apply(Value lhs, uint64_t rhs) {
    return apply<OpTy>(lhs, constant(lhs.getType(), rhs));
  }
  Value compare(arith::CmpIPredicate predicate, Value lhs, uint64_t rhs) {
    return createOrFold<arith::CmpIOp>(predicate, lhs,
                                       constant(lhs.getType(), rhs));
  }

  /// Truncates or zero-extends an integer.
  Value resize(Value value, unsigned width);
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
  /// The field of `width` bits at `shift` in `word`.
  Value extractField(Value word, Value shift, unsigned width);
  /// `word` with zeros in that field.
  Value clearField(Value word, Value shift, unsigned width);
  /// A word that is zero but for `field` at `shift`.
  Value placeField(Value field, Value shift);
};

} // namespace mlir::simt

#endif // PTX_CONVERSION_LEGALIZE_BITS_H
