//===- Folds.cpp - Folding of integer instructions ------------------------===//
//
// A fold gives only what PTX defines. So division by zero stays, and so does
// all float arithmetic, whose NaNs and contractions are the device's choice.
//
//===----------------------------------------------------------------------===//

#include "Interfaces.h"
#include "PTX/Dialect/PTX/IR/ArithmeticOps.h"
#include "PTX/Dialect/PTX/IR/BitOps.h"
#include "PTX/Dialect/PTX/IR/CompareOps.h"
#include "PTX/Dialect/PTX/IR/ConversionOps.h"
#include "PTX/Dialect/PTX/IR/IntegerOps.h"
#include "mlir/Interfaces/FoldInterfaces.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::ptx;
using llvm::APSInt;

namespace {
/// An operand, and its number if that is known.
struct Source {
  Value value;
  std::optional<APInt> number;

  explicit operator bool() const { return number.has_value(); }
  const APInt &operator*() const { return *number; }
  const APInt *operator->() const { return &*number; }
  bool isZero() const { return number && number->isZero(); }
  bool isOne() const { return number && number->isOne(); }
  bool isAllOnes() const { return number && number->isAllOnes(); }
  /// The number, with the sign of `type`.
  APSInt as(DataType type) const { return APSInt(*number, !isSigned(type)); }
};

/// Folds one instruction that has one result. `a`, `b` and `c` are its first
/// three operands.
class Folder {
public:
  Folder(Operation *op, ArrayRef<Attribute> constants)
      : type(op->getResult(0).getType()) {
    for (auto [source, value, constant] :
         llvm::zip(std::array{&a, &b, &c}, op->getOperands(), constants)) {
      source->value = value;
      if (auto integer = dyn_cast_if_present<IntegerAttr>(constant))
        source->number = integer.getValue();
    }
  }

  OpFoldResult fold(AddOp op) const;
  OpFoldResult fold(SubOp op) const;
  OpFoldResult fold(MulOp op) const;
  OpFoldResult fold(MadOp op) const;
  OpFoldResult fold(DivOp op) const;
  OpFoldResult fold(RemOp op) const;
  OpFoldResult fold(AbsOp) const { return a ? get(a->abs()) : nullptr; }
  OpFoldResult fold(NegOp) const { return a ? get(-*a) : nullptr; }
  OpFoldResult fold(MinOp op) const { return foldExtremum(op, false); }
  OpFoldResult fold(MaxOp op) const { return foldExtremum(op, true); }
  OpFoldResult fold(AndOp) const;
  OpFoldResult fold(OrOp) const;
  OpFoldResult fold(XorOp) const;
  OpFoldResult fold(NotOp) const;
  OpFoldResult fold(CnotOp) const { return a ? get(a->isZero()) : nullptr; }
  OpFoldResult fold(PopcOp) const { return a ? get(a->popcount()) : nullptr; }
  OpFoldResult fold(ClzOp) const { return a ? get(a->countl_zero()) : nullptr; }
  OpFoldResult fold(BrevOp) const {
    return a ? get(a->reverseBits()) : nullptr;
  }
  OpFoldResult fold(ShlOp) const;
  OpFoldResult fold(ShrOp op) const;
  OpFoldResult fold(ShfOp op) const;
  OpFoldResult fold(Lop3Op op) const;
  OpFoldResult fold(SetpOp op) const;
  OpFoldResult fold(SelpOp) const;
  OpFoldResult fold(CvtOp op) const;

private:
  unsigned getWidth() const { return getBitWidth(type); }
  OpFoldResult get(const APInt &number) const {
    return IntegerAttr::get(type, number);
  }
  OpFoldResult get(uint64_t number) const {
    return get(APInt(getWidth(), number));
  }
  /// The operand beside one that is `neutral`, of two that commute.
  OpFoldResult dropNeutral(bool (Source::*isNeutral)() const) const {
    if ((b.*isNeutral)())
      return a.value;
    return (a.*isNeutral)() ? b.value : Value();
  }
  APInt multiply(MulMode mode, DataType dtype) const;
  bool hasQuotient(DataType dtype) const;
  template <typename OpT>
  OpFoldResult foldExtremum(OpT op, bool isMaximum) const;

  Type type;
  Source a, b, c;
};
} // namespace

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

OpFoldResult Folder::fold(AddOp op) const {
  if (a && b)
    return get(op.getSat() ? a->sadd_sat(*b) : *a + *b);
  return dropNeutral(&Source::isZero);
}

OpFoldResult Folder::fold(SubOp op) const {
  if (a && b)
    return get(op.getSat() ? a->ssub_sat(*b) : *a - *b);
  if (a.value == b.value)
    return get(0);
  return b.isZero() ? a.value : Value();
}

APInt Folder::multiply(MulMode mode, DataType dtype) const {
  unsigned width = a->getBitWidth();
  APInt wide = a.as(dtype).extend(2 * width) * b.as(dtype).extend(2 * width);
  if (mode == MulMode::Wide)
    return wide;
  return wide.extractBits(width, mode == MulMode::Hi ? width : 0);
}

OpFoldResult Folder::fold(MulOp op) const {
  if (a.isZero() || b.isZero())
    return get(0);
  if (a && b)
    return get(multiply(*op.getMode(), op.getDtype()));
  return op.getMode() == MulMode::Lo ? dropNeutral(&Source::isOne) : nullptr;
}

OpFoldResult Folder::fold(MadOp op) const {
  if (a.isZero() || b.isZero())
    return c.value;
  if (!a || !b || !c)
    return {};
  APInt product = multiply(*op.getMode(), op.getDtype());
  return get(op.getSat() ? product.sadd_sat(*c) : product + *c);
}

bool Folder::hasQuotient(DataType dtype) const {
  return a && b && !b.isZero() &&
         !(isSigned(dtype) && a->isMinSignedValue() && b.isAllOnes());
}

OpFoldResult Folder::fold(DivOp op) const {
  if (hasQuotient(op.getDtype()))
    return get(a.as(op.getDtype()) / b.as(op.getDtype()));
  return b.isOne() ? a.value : Value();
}

OpFoldResult Folder::fold(RemOp op) const {
  if (hasQuotient(op.getDtype()))
    return get(a.as(op.getDtype()) % b.as(op.getDtype()));
  return b.isOne() ? get(0) : nullptr;
}

template <typename OpT>
OpFoldResult Folder::foldExtremum(OpT op, bool isMaximum) const {
  if (op.getRelu())
    return {};
  if (a && b)
    return get((a.as(op.getDtype()) > b.as(op.getDtype())) == isMaximum ? *a
                                                                        : *b);
  return a.value == b.value ? a.value : Value();
}

//===----------------------------------------------------------------------===//
// Bits
//===----------------------------------------------------------------------===//

OpFoldResult Folder::fold(AndOp) const {
  if (a && b)
    return get(*a & *b);
  if (a.isZero() || b.isZero())
    return get(0);
  return a.value == b.value ? a.value : dropNeutral(&Source::isAllOnes);
}

OpFoldResult Folder::fold(OrOp) const {
  if (a && b)
    return get(*a | *b);
  if (a.isAllOnes() || b.isAllOnes())
    return get(APInt::getAllOnes(getWidth()));
  return a.value == b.value ? a.value : dropNeutral(&Source::isZero);
}

OpFoldResult Folder::fold(XorOp) const {
  if (a && b)
    return get(*a ^ *b);
  return a.value == b.value ? get(0) : dropNeutral(&Source::isZero);
}

OpFoldResult Folder::fold(NotOp) const {
  if (a)
    return get(~*a);
  auto inner = a.value.getDefiningOp<NotOp>();
  return inner ? inner.getA() : Value();
}

// As in PTX, APInt clamps the amount of a shift to the width.
OpFoldResult Folder::fold(ShlOp) const {
  if (a && b)
    return get(a->shl(*b));
  return b.isZero() ? a.value : Value();
}

OpFoldResult Folder::fold(ShrOp op) const {
  if (a && b)
    return get(isSigned(op.getDtype()) ? a->ashr(*b) : a->lshr(*b));
  return b.isZero() ? a.value : Value();
}

OpFoldResult Folder::fold(ShfOp op) const {
  if (!a || !b || !c)
    return {};
  unsigned amount =
      op.getMode() == ClampMode::Clamp ? c->getLimitedValue(32) : c->urem(32);
  bool isLeft = op.getDirection() == ShiftDirection::Left;
  return get(b->concat(*a).extractBits(32, isLeft ? 32 - amount : amount));
}

OpFoldResult Folder::fold(Lop3Op op) const {
  if (!a || !b || !c)
    return {};
  APInt result = APInt::getZero(32);
  for (unsigned row = 0; row < 8; ++row)
    if (op.getTable() >> row & 1)
      result |=
          (row & 4 ? *a : ~*a) & (row & 2 ? *b : ~*b) & (row & 1 ? *c : ~*c);
  return get(result);
}

//===----------------------------------------------------------------------===//
// Comparison, selection and conversion
//===----------------------------------------------------------------------===//

static bool compare(Comparison comparison, const APSInt &a, const APSInt &b) {
  switch (comparison) {
  case Comparison::Eq:
    return a == b;
  case Comparison::Ne:
    return a != b;
  case Comparison::Lt:
  case Comparison::Lo:
    return a < b;
  case Comparison::Le:
  case Comparison::Ls:
    return a <= b;
  case Comparison::Gt:
  case Comparison::Hi:
    return a > b;
  default:
    return a >= b;
  }
}

OpFoldResult Folder::fold(SetpOp op) const {
  if (!a || !b)
    return {};
  bool holds =
      compare(op.getComparison(), a.as(op.getDtype()), b.as(op.getDtype()));
  std::optional<BoolOp> operation = op.getBoolOp();
  if (!operation || operation == (holds ? BoolOp::Or : BoolOp::And))
    return get(holds);
  if (operation == BoolOp::Xor && holds)
    return c ? get(~*c) : nullptr;
  return c.value;
}

OpFoldResult Folder::fold(SelpOp) const {
  if (c.isOne() || a.value == b.value)
    return a.value;
  return c.isZero() ? b.value : Value();
}

/// Whether a value of `type` is one integer or predicate.
static bool isScalarInteger(DataType type) {
  return type == DataType::Pred ||
         (isInteger(type) && type != DataType::U16x2 &&
          type != DataType::S16x2);
}

OpFoldResult Folder::fold(CvtOp op) const {
  if (!isScalarInteger(op.getStype()))
    return {};
  if (!a)
    return a.value.getType() == type && !op.getSat() ? a.value : Value();
  APSInt number = a.as(op.getStype());
  if (op.getSat()) {
    bool isUnsigned = !isSigned(op.getDtype());
    APSInt least = APSInt::getMinValue(getWidth(), isUnsigned);
    APSInt greatest = APSInt::getMaxValue(getWidth(), isUnsigned);
    if (APSInt::compareValues(number, least) < 0)
      return get(least);
    if (APSInt::compareValues(number, greatest) > 0)
      return get(greatest);
  }
  return get(number.extOrTrunc(getWidth()));
}

namespace {
/// The folds of all the families stand together, since they share their rules.
struct PTXFoldInterface final : DialectFoldInterface {
  using DialectFoldInterface::DialectFoldInterface;

  LogicalResult fold(Operation *op, ArrayRef<Attribute> constants,
                     SmallVectorImpl<OpFoldResult> &results) const final {
    if (op->getNumResults() != 1)
      return failure();
    auto foldAny = [&](auto op) { return Folder(op, constants).fold(op); };
    OpFoldResult result =
        llvm::TypeSwitch<Operation *, OpFoldResult>(op)
            .Case<SelpOp, ShfOp, Lop3Op>(foldAny)
            .Case<AddOp, SubOp, MulOp, MadOp, DivOp, RemOp, AbsOp, NegOp, MinOp,
                  MaxOp, AndOp, OrOp, XorOp, NotOp, CnotOp, PopcOp, ClzOp,
                  BrevOp, ShlOp, ShrOp, SetpOp, CvtOp>([&](auto op) {
              return isScalarInteger(op.getDtype()) ? foldAny(op) : nullptr;
            })
            .Default(OpFoldResult());
    // Only unreachable code computes a value from itself.
    if (!result || dyn_cast<Value>(result) == op->getResult(0))
      return failure();
    results.push_back(result);
    return success();
  }
};
} // namespace

void ptx::addFoldInterface(Dialect &dialect) {
  dialect.addInterfaces<PTXFoldInterface>();
}
