//===- Comparisons.cpp - Order, sign and flushing -------------------------===//

#include "FloatEmitter.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::simt;
using arith::CmpFPredicate;
using arith::CmpIPredicate;

/// Flushing the other operand cannot change its order against such a constant.
static bool isConstantAboveSubnormals(Value value) {
  APFloat constant(0.0);
  return matchPattern(value, m_ConstantFloat(&constant)) &&
         !constant.isZero() && !constant.isDenormal();
}

/// What `predicate` asks of two numbers; nothing if it ignores their order.
static std::optional<CmpIPredicate> getOrderTest(CmpFPredicate predicate) {
  switch (predicate) {
  case CmpFPredicate::OEQ:
  case CmpFPredicate::UEQ:
    return CmpIPredicate::eq;
  case CmpFPredicate::ONE:
  case CmpFPredicate::UNE:
    return CmpIPredicate::ne;
  case CmpFPredicate::OLT:
  case CmpFPredicate::ULT:
    return CmpIPredicate::slt;
  case CmpFPredicate::OLE:
  case CmpFPredicate::ULE:
    return CmpIPredicate::sle;
  case CmpFPredicate::OGT:
  case CmpFPredicate::UGT:
    return CmpIPredicate::sgt;
  case CmpFPredicate::OGE:
  case CmpFPredicate::UGE:
    return CmpIPredicate::sge;
  default:
    return std::nullopt;
  }
}

Value FloatEmitter::compare(CmpFPredicate predicate, Value lhs, Value rhs) {
  Type type = lhs.getType();
  if (keeps(target.subnormalCompare, type))
    return nativeCompare(predicate, lhs, rhs);
  if (isa<VectorType>(type))
    return ptx::mapElements(builder, {lhs, rhs}, [&](ValueRange elements) {
      return compare(predicate, elements[0], elements[1]);
    });
  std::optional<CmpIPredicate> test = getOrderTest(predicate);
  if (computesIn(type) && (!test || isConstantAboveSubnormals(lhs) ||
                           isConstantAboveSubnormals(rhs)))
    return nativeCompare(predicate, lhs, rhs);

  auto holdsFor = [&](const APFloat &both) {
    return arith::applyCmpPredicate(predicate, both, both);
  };
  auto toSigned = [](const FloatBits &value) {
    Int magnitude = value.magnitude();
    return select(value.isNegative(), -magnitude, magnitude);
  };
  FloatBits a = inspect(lhs);
  FloatBits b = inspect(rhs);
  Int forNumbers = test ? toSigned(a).compare(*test, toSigned(b))
                        : Int(builder, 1, holdsFor(APFloat(0.0)));
  Int isUnordered = a.isNaN() | b.isNaN();
  if (holdsFor(APFloat::getNaN(APFloat::IEEEdouble())))
    return forNumbers | isUnordered;
  return forNumbers & ~isUnordered;
}

Value FloatEmitter::extremum(Value lhs, Value rhs, bool isMax) {
  Type type = lhs.getType();
  if (has(target.orderedMinMax, type) &&
      (keeps(target.subnormalMinMax, type) ||
       (!ranges.mayBeSubnormal(lhs) && !ranges.mayBeSubnormal(rhs))))
    return isMax ? native<arith::MaxNumFOp>(lhs, rhs)
                 : native<arith::MinNumFOp>(lhs, rhs);

  // Against a constant that is not NaN, one comparison suffices. It is strict
  // or not so that -0 counts as less than +0.
  APFloat bound(0.0);
  if (keeps(target.subnormalCompare, type) &&
      matchPattern(rhs, m_ConstantFloat(&bound)) && !bound.isNaN()) {
    auto ifMax = bound.isNegZero() ? CmpFPredicate::OGE : CmpFPredicate::OGT;
    auto ifMin = bound.isPosZero() ? CmpFPredicate::OLE : CmpFPredicate::OLT;
    return choose(nativeCompare(isMax ? ifMax : ifMin, lhs, rhs), lhs, rhs);
  }

  // Integers have the order of floats, reversed if both are negative.
  FloatBits a = inspect(lhs);
  FloatBits b = inspect(rhs);
  Int isReversed = (a.bits & b.bits).slt(0);
  Int wins = (isMax ? a.bits.sgt(b.bits) : a.bits.slt(b.bits)) ^ isReversed;
  return choose((wins & ~isNaN(lhs)) | isNaN(rhs), lhs, rhs);
}

Int FloatEmitter::isNaN(Value value) {
  if (computesIn(value.getType()))
    return nativeCompare(CmpFPredicate::UNO, value, value);
  return inspect(value).isNaN();
}

Value FloatEmitter::negate(Value value) {
  if (keeps(target.subnormalCompare, value.getType()))
    return native<arith::NegFOp>(value);
  return ptx::mapElements(builder, value, [&](ValueRange elements) {
    FloatBits element = inspect(elements.front());
    return element.with(element.bits ^ element.format.signBit);
  });
}

Value FloatEmitter::absolute(Value value) {
  if (keeps(target.subnormalCompare, value.getType()))
    return native<math::AbsFOp>(value);
  return ptx::mapElements(builder, value, [&](ValueRange elements) {
    FloatBits element = inspect(elements.front());
    return element.with(element.magnitude());
  });
}

Value FloatEmitter::flushInFma(Value value) {
  return native<math::FmaOp>(value, constantLike(value, 1),
                             constantLike(value, -0.0));
}

Value FloatEmitter::flush(Value value) {
  if (mayFlush(value.getType()) || !ranges.mayBeSubnormal(value))
    return value;
  if (has(target.flushingAdd, value.getType()))
    return flushInFma(value);
  FloatBits x = inspect(value);
  return x.with(select(x.isZeroOrSubnormal(), x.sign(), x.bits));
}
