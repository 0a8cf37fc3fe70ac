//===- Arithmetic.cpp - Exactly rounded arithmetic ------------------------===//

#include "FloatEmitter.h"
#include "PTX/Dialect/SIMT/IR/Attributes.h"
#include "PTX/Support/Remarks.h"
#include "Versions.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

using namespace mlir;
using namespace mlir::simt;
using arith::CmpFPredicate;

Value FloatEmitter::arithmetic(Arithmetic kind, ValueRange operands,
                               Modifiers modifiers) {
  Type type = operands.front().getType();
  Rounding rounding = modifiers.rounding;
  bool isNearest = rounding == Rounding::Nearest;
  bool mustFlush = modifiers.ftz && !mayFlush(type);
  if ((kind == Arithmetic::Add || kind == Arithmetic::Mul) &&
      isa<FloatType>(type)) {
    for (unsigned index : {0, 1}) {
      Value other = operands[1 - index];
      if (matchPattern(operands[index], m_AnyZeroFloat()))
        return withZero(kind, mustFlush ? flush(other) : other, operands[index],
                        rounding);
    }
  }

  if (deferredConditions && gainsByFastPath(source))
    return guard(fastDiv(operands[0], operands[1]),
                 [&] { return nativeArithmetic(kind, operands); });
  if (isNearest && !mustFlush && isExact(kind, type))
    return nativeArithmetic(
        kind, operands, modifiers.contract && isExact(Arithmetic::Fma, type));

  if (getElementTypeOrSelf(type).isBF16() && isNearest && !mustFlush &&
      rounds(Arithmetic::Add, builder.getF32Type()))
    return bfloatArithmetic(kind, operands);
  if (isa<VectorType>(type))
    return ptx::mapElements(builder, operands, [&](ValueRange elements) {
      return arithmetic(kind, elements, modifiers);
    });

  // It does not matter that the device flushes if no subnormal can occur.
  if (isNearest && isPolynomial(kind) && rounds(kind, type) &&
      RangeAnalysis::isTracked(type) &&
      ranges.getPreconditions(kind, operands).empty())
    return nativeArithmetic(kind, operands);

  uint32_t flushing =
      kind == Arithmetic::Fma ? target.flushingFma : target.flushingAdd;
  if (mustFlush && isNearest && isPolynomial(kind) && has(flushing, type))
    return nativeArithmetic(Arithmetic::Fma,
                            getFmaOperands(kind, operands, rounding));
  if (mustFlush) {
    auto flushed = llvm::map_to_vector(
        operands, [&](Value value) { return flush(value); });
    // It does not matter whether the device flushes as well.
    if (isNearest && rounds(kind, type))
      return flush(nativeArithmetic(kind, flushed));
    return flush(arithmetic(kind, flushed, {rounding}));
  }

  if (type.getIntOrFloatBitWidth() < 32)
    return halfArithmetic(kind, operands, rounding);
  if (isNearest)
    return nearestArithmetic(kind, operands);

  auto software = [&] { return softwareArithmetic(kind, operands, rounding); };
  if (!isPolynomial(kind) || !hasFma(type))
    return software();
  ptx::remarkEmulation(builder.getLoc(), "the target only rounds to nearest");
  return guard(fastDirected(kind, operands, rounding), [&] {
    // Even a path that is never taken costs the kernel its registers.
    if (canWiden(type))
      return directedThroughF64(getFmaOperands(kind, operands, rounding),
                                rounding);
    return software();
  });
}

/// Whether a slow path may compute floats of `type` in f64.
bool FloatEmitter::canWiden(Type type) const {
  return type.isF32() &&
         isExact(Arithmetic::Add, Float64Type::get(type.getContext()));
}

Value FloatEmitter::nativeArithmetic(Arithmetic kind, ValueRange operands,
                                     bool contract) {
  auto flags =
      contract ? arith::FastMathFlags::contract : arith::FastMathFlags::none;
  switch (kind) {
  case Arithmetic::Add:
    if (auto negation = operands[1].getDefiningOp<arith::NegFOp>())
      return native<arith::SubFOp>(operands[0], negation.getOperand(), flags);
    return native<arith::AddFOp>(operands[0], operands[1], flags);
  case Arithmetic::Mul:
    return native<arith::MulFOp>(operands[0], operands[1], flags);
  case Arithmetic::Fma:
    return native<math::FmaOp>(operands[0], operands[1], operands[2]);
  case Arithmetic::Div:
    return native<arith::DivFOp>(operands[0], operands[1]);
  case Arithmetic::Sqrt:
    return native<math::SqrtOp>(operands[0]);
  }
  llvm_unreachable("unknown arithmetic");
}

/// A sum or a product with a constant zero, in integer code. Some drivers fold
/// `x + 0` to `x` and `x * 0` to 0, whatever the signs and even if `x` is
/// infinite.
Value FloatEmitter::withZero(Arithmetic kind, Value value, Value zero,
                             Rounding rounding) {
  FloatBits x = inspect(value);
  Int zeroBits = inspect(zero).bits;
  if (kind == Arithmetic::Mul)
    return x.with(
        select(x.isFinite(), x.sign() ^ zeroBits, x.format.magnitudeMask));
  Int cancels = x.bits.eq(zeroBits ^ x.format.signBit);
  return x.with(select(
      cancels, rounding == Rounding::Down ? x.format.signBit : 0, x.bits));
}

/// Writes a sum or a product as an fma.
SmallVector<Value> FloatEmitter::getFmaOperands(Arithmetic kind,
                                                ValueRange operands,
                                                Rounding rounding) {
  Value first = operands.front();
  if (kind == Arithmetic::Add) {
    if (auto negation = operands[1].getDefiningOp<arith::NegFOp>())
      return {negation.getOperand(), constantLike(first, -1), first};
    return {first, constantLike(first, 1), operands[1]};
  }
  // This is the zero that leaves the sign of a zero product alone.
  if (kind == Arithmetic::Mul)
    return {first, operands[1],
            constantLike(first, rounding == Rounding::Down ? 0.0 : -0.0)};
  return operands;
}

Value FloatEmitter::softwareArithmetic(Arithmetic kind, ValueRange operands,
                                       Rounding rounding) {
  SmallVector<Value> arguments = getFmaOperands(kind, operands, rounding);
  for (Value &argument : arguments)
    argument = inspect(argument).bits.zext(64);
  constexpr std::array<StringLiteral, 5> kFunctions = {"fma", "fma", "fma",
                                                       "div", "sqrt"};
  return callRounding(kFunctions[llvm::to_underlying(kind)],
                      operands.front().getType(), arguments, rounding);
}

/// Computes f16 in f32. That has over twice its precision, so a sum or a
/// product may be rounded twice.
Value FloatEmitter::halfArithmetic(Arithmetic kind, ValueRange operands,
                                   Rounding rounding) {
  auto software = [&] { return softwareArithmetic(kind, operands, rounding); };
  Type type = operands.front().getType();
  Type f32 = builder.getF32Type();
  if (rounding != Rounding::Nearest || !rounds(Arithmetic::Add, f32))
    return software();

  auto widened = llvm::map_to_vector(
      operands, [&](Value value) { return convert(value, f32); });
  // Products are exact and nothing is subnormal.
  Value wide = nativeArithmetic(kind, widened);
  Value result = convert(wide, type);
  if (kind != Arithmetic::Fma)
    return result;

  // The second rounding can go wrong only if the first ended on a tie. Where
  // f16 is subnormal, its ties are at higher bits.
  FloatFormat format(type);
  FloatBits first = inspect(wide);
  int64_t half = first.format.minNormal >> (format.fractionBits + 1);
  Int mayBeTie = (first.bits & (2 * half - 1)).eq(half);
  mayBeTie = mayBeTie | first.isNonzeroBelow(format.minExponent);
  return guard({result, mayBeTie}, software);
}

/// The run-time condition that a term or a rounding error may not be a multiple
/// of the least normal number, and so may be flushed.
Int FloatEmitter::mayUnderflow(Arithmetic kind, ValueRange operands) {
  Int result(builder, 1, 0);
  int minExponent = FloatFormat(operands[0].getType()).minExponent;
  for (const Precondition &precondition :
       ranges.getQuantumPreconditions(kind, operands, minExponent))
    result = result | mayFail(builder, precondition);
  return result;
}

/// The shortest code that is right for all operands.
Value FloatEmitter::nearestSlowPath(Arithmetic kind, ValueRange operands) {
  Type type = operands.front().getType();
  bool isSqrt = kind == Arithmetic::Sqrt;
  if (!hasFma(type) || kind == Arithmetic::Div || (isSqrt && !type.isF32()))
    return softwareArithmetic(kind, operands, Rounding::Nearest);

  auto arguments = getFmaOperands(kind, operands, Rounding::Nearest);
  if (!isSqrt && canWiden(type) &&
      has(target.roundedConvert & target.subnormalConvert, type))
    return call("wide_fma", type, arguments);
  for (Value &argument : arguments)
    argument = inspect(argument).bits;
  Value bits = call(isSqrt ? "scaled_sqrt" : "scaled_fma", type, arguments);
  return ptx::fromBits({builder, bits}, type);
}

Value FloatEmitter::nearestArithmetic(Arithmetic kind, ValueRange operands) {
  Type type = operands.front().getType();
  if (isPolynomial(kind) ? !rounds(kind, type) : !hasFma(type))
    return softwareArithmetic(kind, operands, Rounding::Nearest);

  auto slowPath = [&] { return nearestSlowPath(kind, operands); };
  if (kDoubtedAttr.isOn(source))
    return slowPath();
  if (kind == Arithmetic::Div)
    return guard(fastDiv(operands[0], operands[1]), slowPath);
  if (kind == Arithmetic::Sqrt)
    return guard(fastSqrt(operands[0]), slowPath);
  return guard({nativeArithmetic(kind, operands), mayUnderflow(kind, operands)},
               slowPath);
}

/// Rounds to nearest, finds the exact error, and steps to the neighbouring
/// float if the error points the wrong way.
FloatEmitter::FastPath FloatEmitter::fastDirected(Arithmetic kind,
                                                  ValueRange operands,
                                                  Rounding rounding) {
  if (kind == Arithmetic::Fma && ranges.staysInBinade(operands))
    return directedInBinade(operands, rounding);
  Value a = operands[0];
  Value b = operands[1];
  Value nearest = nativeArithmetic(kind, operands);
  Type type = nearest.getType();
  Value zero = constantLike(nearest, 0);
  bool keepsSubnormals =
      isExact(Arithmetic::Add, type) && has(target.subnormalCompare, type);
  Int needsSlowPath = kind == Arithmetic::Add && keepsSubnormals
                          ? builder.flag(false)
                          : mayUnderflow(kind, operands);

  Value error;
  if (kind == Arithmetic::Add) {
    error = getSumError(a, b, nearest);
  } else if (kind == Arithmetic::Mul) {
    error = native<math::FmaOp>(a, b, native<arith::NegFOp>(nearest));
  } else {
    // The error is a * b + gap + rest. Rounding its first two terms leaves its
    // sign alone, unless they then cancel a rest that is not zero.
    Value negated = native<arith::NegFOp>(nearest);
    Value gap = nativeArithmetic(Arithmetic::Add, {operands[2], negated});
    Value rest = getSumError(operands[2], negated, gap);
    error = native<arith::AddFOp>(native<math::FmaOp>(a, b, gap), rest);
    Int cancels = nativeCompare(CmpFPredicate::OEQ, error, zero);
    needsSlowPath = needsSlowPath |
                    (cancels & nativeCompare(CmpFPredicate::UNE, rest, zero));
  }
  // Whatever is infinite or overflows shows in the error.
  needsSlowPath = needsSlowPath |
                  nativeCompare(CmpFPredicate::UEQ, native<math::AbsFOp>(error),
                                constantLike(error, HUGE_VAL));
  // The sign of a zero sum depends on the direction.
  if (kind != Arithmetic::Mul && rounding == Rounding::Down)
    needsSlowPath =
        needsSlowPath | nativeCompare(CmpFPredicate::OEQ, nearest, zero);
  return {stepToward(nearest, error, rounding), needsSlowPath};
}

/// An fma that leaves its addend's sign and exponent alone, as one does that
/// serves to round a product. Its distance from the addend is then exact.
FloatEmitter::FastPath FloatEmitter::directedInBinade(ValueRange operands,
                                                      Rounding rounding) {
  Value nearest = nativeArithmetic(Arithmetic::Fma, operands);
  FloatBits result = inspect(nearest);
  Int needsSlowPath = mayUnderflow(Arithmetic::Fma, operands);
  Value error = native<math::FmaOp>(
      operands[0], operands[1], native<arith::SubFOp>(operands[2], nearest));
  if (rounding != Rounding::Down || ranges.get(operands[2]).low <= 0)
    return {stepToward(nearest, error, rounding), needsSlowPath};
  // This error is never -0, so its sign is the step. A quiet NaN survives a
  // step down, but a step up could carry it over to zero.
  Int step = inspect(error).bits.ashr(result.format.width - 1);
  return {result.with(result.bits + step), needsSlowPath};
}

/// An f32 fma for any operands. In f64 the product is exact, and nothing
/// underflows.
Value FloatEmitter::directedThroughF64(ValueRange operands, Rounding rounding) {
  // Round the negated sum up instead. An exact zero then gets the sign that
  // rounding down gives it.
  if (rounding == Rounding::Down)
    return negate(directedThroughF64(
        {negate(operands[0]), operands[1], negate(operands[2])}, Rounding::Up));

  auto toF64 = [&](Value value) {
    return convert(value, builder.getF64Type());
  };
  Value nearest = arithmetic(Arithmetic::Fma, operands);
  Value product = native<arith::MulFOp>(toF64(operands[0]), toF64(operands[1]));
  Value addend = toF64(operands[2]);
  Value sum = native<arith::AddFOp>(product, addend);
  Value error =
      native<arith::AddFOp>(native<arith::SubFOp>(sum, toF64(nearest)),
                            getSumError(product, addend, sum));
  return stepToward(nearest, error, rounding);
}

/// Knuth's exact a + b - sum, which is not finite if a step overflows.
Value FloatEmitter::getSumError(Value a, Value b, Value sum) {
  Value ofB = native<arith::SubFOp>(sum, a);
  Value lostOfA = native<arith::SubFOp>(a, native<arith::SubFOp>(sum, ofB));
  return native<arith::AddFOp>(lostOfA, native<arith::SubFOp>(b, ofB));
}

/// The float that `rounding` gives for `nearest` + `error`. The error may have
/// a wider type.
Value FloatEmitter::stepToward(Value nearest, Value error, Rounding rounding) {
  FloatBits result = inspect(nearest);
  unsigned width = result.format.width;
  auto stepIf = [&](CmpFPredicate errorIs, const Int &step) {
    Int isWrong = nativeCompare(errorIs, error, constantLike(error, 0));
    return result.with(select(isWrong, result.bits + step, result.bits));
  };
  if (rounding == Rounding::Zero) {
    Int errorBits = inspect(error).bits;
    Int signs = errorBits.lshr(errorBits.getWidth() - width).trunc(width);
    return stepIf(CmpFPredicate::ONE, (signs ^ result.bits).ashr(width - 1));
  }
  Int isNegative = result.bits.ashr(width - 1);
  return rounding == Rounding::Up ? stepIf(CmpFPredicate::OGT, isNegative | 1)
                                  : stepIf(CmpFPredicate::OLT, ~isNegative | 1);
}

/// Whether |residual| may reach |slope| * 2^`ulpExponent` units in the last
/// place of `result`. It holds if anything is infinite or NaN, or small enough
/// for flushing to matter.
Int FloatEmitter::exceedsError(Value result, Value residual, Value slope,
                               int ulpExponent) {
  // The factor is just below a power of two, so that a result which is itself
  // one gets the smaller of its two spacings.
  FloatFormat format(result.getType());
  Int factor(builder, format.width,
             format.powerOfTwo(ulpExponent - format.fractionBits) - 1);
  FloatBits scaled = inspect(
      native<arith::MulFOp>(result, ptx::fromBits(factor, format.type)));
  Value bound = native<math::FmaOp>(
      scaled.with(scaled.bits & format.infinity), slope,
      constantLike(result, -std::ldexp(2.0, format.minExponent)));
  return nativeCompare(CmpFPredicate::UGE, native<math::AbsFOp>(residual),
                       bound);
}

Value FloatEmitter::estimateReciprocal(Value value) {
  if (!target.slowReciprocal || !value.getType().isF32())
    return fastFunction(Function::Reciprocal, value);
  Value root = fastFunction(Function::Rsqrt, native<math::AbsFOp>(value));
  Value square = native<arith::MulFOp>(root, root);
  if (ranges.get(value).low > 0)
    return square;
  return inspect(value).withMagnitude(inspect(square).bits);
}

/// One Newton step on an estimate, and a check of the remainder. The check
/// makes the result right however poor the device's estimate is.
FloatEmitter::FastPath FloatEmitter::fastDiv(Value dividend, Value divisor) {
  Value reciprocal = estimateReciprocal(divisor);
  Value negated = native<arith::NegFOp>(divisor);
  auto remainder = [&](Value quotient) {
    return native<math::FmaOp>(negated, quotient, dividend);
  };
  Value estimate = builder.createOrFold<arith::MulFOp>(reciprocal, dividend);
  Value quotient =
      native<math::FmaOp>(remainder(estimate), reciprocal, estimate);
  // Half an ulp of a reciprocal leaves a remainder that depends only on the
  // divisor's fraction.
  FloatBits x = inspect(divisor);
  if (matchPattern(dividend, m_OneFloat()) &&
      (has(target.flushingFma, x.format.type) ||
       !ranges.mayBeSubnormal(divisor))) {
    Value bound = x.with((x.bits & (x.format.minNormal - 1)) |
                         x.format.powerOfTwo(-x.format.fractionBits - 2));
    return {quotient,
            nativeCompare(CmpFPredicate::UGE,
                          native<math::AbsFOp>(remainder(quotient)), bound)};
  }
  return {quotient, exceedsError(quotient, remainder(quotient),
                                 native<math::AbsFOp>(divisor), -1)};
}

/// One Newton step on an estimate, and a check of the remainder, as in
/// `fastDiv`.
FloatEmitter::FastPath FloatEmitter::fastSqrt(Value radicand) {
  Value negated = native<arith::NegFOp>(radicand);
  auto excess = [&](Value root) {
    return native<math::FmaOp>(root, root, negated);
  };
  Value reciprocal = fastFunction(Function::Rsqrt, radicand);
  Value estimate = native<arith::MulFOp>(radicand, reciprocal);
  Value half = native<arith::MulFOp>(reciprocal, constantLike(radicand, -0.5));
  Value root = native<math::FmaOp>(excess(estimate), half, estimate);
  return {root, exceedsError(root, excess(root), root, 0)};
}
