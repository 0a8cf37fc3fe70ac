//===- IntExpr.h - Integer expressions over arith ---------------*- C++ -*-===//

#ifndef PTX_SUPPORT_INTEXPR_H
#define PTX_SUPPORT_INTEXPR_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Builders.h"
#include "llvm/Support/KnownBits.h"

namespace mlir::ptx {

/// A scalar integer whose operators emit `arith` ops, so that a lowering reads
/// like the formula it implements:
///
///   Int a(builder, op.getA()), amount(builder, op.getB());
///   Value result = select(amount.ult(32), a << (amount & 31), 0);
///
/// It tracks known bits. Whatever they decide is folded without creating an
/// op, so a guard costs nothing when its operand is a constant or was masked.
/// Ops are emitted in the order in which C++ evaluates the expression.
class Int {
public:
  /// The other operand of an operator: an Int, or a literal of the same width.
  class Operand;

  Int(ImplicitLocOpBuilder &builder, Value value);
  Int(ImplicitLocOpBuilder &builder, Value value, llvm::KnownBits known)
      : builder(&builder), value(value), known(std::move(known)) {}
  Int(ImplicitLocOpBuilder &builder, const APInt &constant);
  /// `constant` is truncated to `width` bits.
  Int(ImplicitLocOpBuilder &builder, unsigned width, int64_t constant);

  /// A constant is materialised on each call.
  Value getValue() const;
  operator Value() const { return getValue(); }

  ImplicitLocOpBuilder &getBuilder() const { return *builder; }
  unsigned getWidth() const { return known.getBitWidth(); }
  const llvm::KnownBits &getKnownBits() const { return known; }
  /// The zero-extended value, if it is a constant.
  std::optional<uint64_t> getConstant() const;
  /// A constant of this width.
  Int like(int64_t constant) const { return {*builder, getWidth(), constant}; }

  Int operator+(const Operand &rhs) const;
  Int operator-(const Operand &rhs) const;
  Int operator*(const Operand &rhs) const;
  Int operator&(const Operand &rhs) const;
  Int operator|(const Operand &rhs) const;
  Int operator^(const Operand &rhs) const;
  Int operator~() const;
  Int operator-() const;

  /// The amount may have any width, and must be below this one's.
  Int operator<<(const Operand &amount) const;
  Int lshr(const Operand &amount) const;
  Int ashr(const Operand &amount) const;
  Int shr(const Operand &amount, bool isSigned) const;

  Int compare(arith::CmpIPredicate predicate, const Operand &rhs) const;
  Int eq(const Operand &rhs) const;
  Int ne(const Operand &rhs) const;
  Int ult(const Operand &rhs) const;
  Int ugt(const Operand &rhs) const;
  Int slt(const Operand &rhs) const;
  Int sgt(const Operand &rhs) const;

  Int min(const Operand &rhs, bool isSigned) const;
  Int max(const Operand &rhs, bool isSigned) const;
  Int umin(const Operand &rhs) const { return min(rhs, /*isSigned=*/false); }
  /// Clamps a signed value to the range of an integer of `width` bits, which
  /// must be narrower than this one.
  Int saturate(unsigned width, bool isSigned) const;

  /// Truncates or extends to `width` bits.
  Int resize(unsigned width, bool isSigned) const;
  Int zext(unsigned width) const { return resize(width, /*isSigned=*/false); }
  Int sext(unsigned width) const { return resize(width, /*isSigned=*/true); }
  Int trunc(unsigned width) const { return zext(width); }

  /// The `count` bits from bit `first`, extended to the whole width.
  Int field(unsigned first, unsigned count, bool isSigned = false) const;
  /// This, with those bits replaced by the low bits of `bits`.
  Int withField(unsigned first, unsigned count, const Int &bits) const;

  /// These take 32 or 64 bits and give 32.
  Int countOnes() const;
  Int countLeadingZeros() const;

  friend Int select(const Int &condition, const Operand &ifTrue,
                    const Operand &ifFalse);

private:
  /// A constant if `result` leaves nothing unknown, and else a new `OpT`.
  template <typename OpT, typename... Args>
  Int emit(const llvm::KnownBits &result, const Args &...arguments) const;
  template <typename OpT, typename KnownFn>
  Int emitShift(const Operand &amount, KnownFn shiftKnown) const;

  ImplicitLocOpBuilder *builder;
  /// May be null for a constant.
  Value value;
  llvm::KnownBits known;
};

class Int::Operand {
public:
  Operand(const Int &value) : value(value) {}
  Operand(int64_t literal) : literal(literal) {}

  /// A literal takes the width of `other`.
  Int beside(const Int &other) const {
    return value ? *value : other.like(literal);
  }
  /// A literal takes 32 bits if `other` is a literal too.
  Int beside(const Operand &other, ImplicitLocOpBuilder &builder) const {
    return beside(other.value ? *other.value : Int(builder, 32, 0));
  }

private:
  std::optional<Int> value;
  int64_t literal = 0;
};

/// The result has 32 bits if both choices are literals.
Int select(const Int &condition, const Int::Operand &ifTrue,
           const Int::Operand &ifFalse);

} // namespace mlir::ptx

#endif // PTX_SUPPORT_INTEXPR_H
