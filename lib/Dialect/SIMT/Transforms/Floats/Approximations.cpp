//===- Approximations.cpp - Approximate functions -------------------------===//

#include "FloatEmitter.h"

#include "mlir/Dialect/Math/IR/Math.h"

#include <cmath>

using namespace mlir;
using namespace mlir::simt;
using arith::CmpFPredicate;

/// The function for normal numbers; subnormals may be flushed.
Value FloatEmitter::fastFunction(Function function, Value value) {
  constexpr auto kFast = arith::FastMathFlags::afn;
  Type type = value.getType();
  if (!computesIn(type)) {
    // Only these two functions take f64.
    if (function == Function::Rsqrt)
      value = arithmetic(Arithmetic::Sqrt, value);
    return arithmetic(Arithmetic::Div, {constantLike(value, 1), value});
  }
  switch (function) {
  case Function::Reciprocal:
    return native<arith::DivFOp>(constantLike(value, 1), value, kFast);
  case Function::Sqrt:
    return native<math::SqrtOp>(value, kFast);
  case Function::Rsqrt:
    return native<math::RsqrtOp>(value, kFast);
  case Function::Exp2:
    return target.accurateExpLog ? native<math::Exp2Op>(value, kFast)
                                 : call("exp2", type, value);
  case Function::Log2:
    return target.accurateExpLog ? native<math::Log2Op>(value, kFast)
                                 : call("log2", type, value);
  case Function::Sin:
    return target.accurateSinCos
               ? native<math::SinOp>(value, kFast)
               : call("sin", type, {value, constantLike(value, 0)});
  case Function::Cos:
    return target.accurateSinCos
               ? native<math::CosOp>(value, kFast)
               : call("sin", type, {value, constantLike(value, 0.5)});
  }
  llvm_unreachable("unknown function");
}

bool FloatEmitter::buildsReciprocal(Type type) const {
  return type.isF32() && target.slowReciprocal && hasFma(type) &&
         has(target.flushingFma & target.flushingAdd & target.orderedMinMax,
             type);
}

/// Computes 1 / x by one Newton step on the square of rsqrt |x|. The code has
/// no branch, flushes subnormals, and is almost always correctly rounded.
Value FloatEmitter::reciprocalFromRsqrt(Value value) {
  Value magnitude = native<math::AbsFOp>(value);
  if (!target.fastUnitFlushes && ranges.mayBeSubnormal(value))
    magnitude = flushInFma(magnitude);
  Value root = fastFunction(Function::Rsqrt, magnitude);
  // The estimate is a little too large, so that it is flushed only if the
  // result would be. It is negative, which saves a negation.
  Value estimate = native<arith::MulFOp>(
      native<arith::MulFOp>(root, constantLike(value, -1 - 0x1p-19)), root);
  // For zero and infinity the estimate is right, and the error is NaN.
  Value one = constantLike(value, 1);
  Value error = native<arith::MinNumFOp>(
      native<math::FmaOp>(magnitude, estimate, one), one);
  Value refined = native<math::FmaOp>(estimate, error, estimate);
  return inspect(value).withMagnitude(inspect(refined).magnitude());
}

/// Computes a subnormal result from a raised exponent, and then scales it down.
/// If that multiplication would flush, it builds the result's bits as an
/// integer instead.
Value FloatEmitter::exp2WithSubnormals(Value value) {
  FloatFormat format(value.getType());
  Int underflows = nativeCompare(CmpFPredicate::OLT, value,
                                 constantLike(value, format.minExponent));
  bool canScale = isExact(Arithmetic::Mul, format.type);
  int scale = format.fractionBits + (canScale ? 1 : -format.minExponent);
  Value raised = native<arith::AddFOp>(value, constantLike(value, scale));
  Value power = fastFunction(Function::Exp2, choose(underflows, raised, value));
  if (canScale) {
    Value factor = constantLike(value, std::ldexp(1.0, -scale));
    return choose(underflows, native<arith::MulFOp>(power, factor), power);
  }
  Int steps(builder, native<arith::FPToSIOp>(builder.getI32Type(),
                                             native<math::RoundEvenOp>(power)));
  return choose(underflows, ptx::fromBits(steps, format.type), power);
}

/// Whether `value` is subnormal or zero.
Int FloatEmitter::isTiny(Value value) {
  if (!ranges.mayBeSubnormal(value))
    return {builder, 1, 0};
  int minExponent = FloatFormat(value.getType()).minExponent;
  return nativeCompare(CmpFPredicate::OLT, native<math::AbsFOp>(value),
                       constantLike(value, std::ldexp(1.0, minExponent)));
}

Value FloatEmitter::approximate(Function function, Value value, bool ftz) {
  Type type = value.getType();
  if (ftz || mayFlush(type)) {
    if (function == Function::Reciprocal && buildsReciprocal(type))
      return reciprocalFromRsqrt(value);
    bool divides = function == Function::Reciprocal && target.slowReciprocal;
    if (target.fastUnitFlushes && type.isF32() && target.accurateExpLog &&
        target.accurateSinCos && !divides)
      return fastFunction(function, value);
    bool isOneNearZero =
        function == Function::Exp2 || function == Function::Cos;
    bool mayBeTiny =
        function == Function::Exp2 || function == Function::Reciprocal;
    Value result = fastFunction(function, isOneNearZero ? value : flush(value));
    return mayBeTiny ? flush(result) : result;
  }

  if (function == Function::Reciprocal)
    return approximateDiv(constantLike(value, 1), value, /*ftz=*/false,
                          /*fullRange=*/true);
  if (function == Function::Exp2)
    return exp2WithSubnormals(value);
  if (function == Function::Sin || function == Function::Cos ||
      !ranges.mayBeSubnormal(value))
    return fastFunction(function, value);

  // Scale a subnormal operand up, and take the scale out of the result.
  FloatBits x = inspect(value);
  int scale = x.format.fractionBits + 1;
  Int isSubnormal = isTiny(value);
  Value larger = isExact(Arithmetic::Mul, type)
                     ? native<arith::MulFOp>(
                           value, constantLike(value, std::ldexp(1.0, scale)))
                     : call("scale_up", type, {x.bits});
  Value result = fastFunction(function, choose(isSubnormal, larger, value));
  Value unscaled;
  if (function == Function::Log2) {
    unscaled = native<arith::SubFOp>(result, constantLike(value, scale));
  } else {
    int exponent = function == Function::Sqrt ? -scale / 2 : scale / 2;
    unscaled = native<arith::MulFOp>(
        result, constantLike(value, std::ldexp(1.0, exponent)));
  }
  return choose(isSubnormal, unscaled, result);
}

Value FloatEmitter::approximateDiv(Value lhs, Value rhs, bool ftz,
                                   bool fullRange) {
  FloatFormat format(rhs.getType());
  auto divisorExceeds = [&](double bound) {
    return nativeCompare(CmpFPredicate::OGT, native<math::AbsFOp>(rhs),
                         constantLike(rhs, bound));
  };

  bool keepsSubnormals = !ftz && !mayFlush(format.type);
  if (keepsSubnormals && !(buildsReciprocal(format.type) &&
                           isExact(Arithmetic::Mul, format.type))) {
    if (!fullRange)
      rhs = choose(divisorExceeds(0x1p126),
                   inspect(rhs).withMagnitude(format.infinity), rhs);
    return arithmetic(Arithmetic::Div, {lhs, rhs});
  }

  bool flushesItself = !keepsSubnormals && has(target.flushingAdd, format.type);
  auto multiply = [&](Value a, Value b) {
    return flushesItself ? native<math::FmaOp>(a, b, constantLike(a, -0.0))
                         : native<arith::MulFOp>(a, b);
  };
  auto flushByHand = [&](Value value) {
    return keepsSubnormals || flushesItself ? value : flush(value);
  };

  // Keep the divisor and its reciprocal well clear of the subnormals.
  Value one = constantLike(rhs, 1), scale = one;
  if (fullRange && ranges.get(rhs).getMaxMagnitude() > 0x1p125)
    scale = choose(divisorExceeds(0x1p125), constantLike(rhs, 0.125), scale);
  if (keepsSubnormals)
    scale = choose(isTiny(rhs), constantLike(rhs, 0x1p24), scale);
  lhs = flushByHand(lhs);
  if (scale != one) {
    lhs = multiply(lhs, scale);
    rhs = multiply(rhs, scale);
  }
  Value reciprocal = approximate(Function::Reciprocal, rhs, /*ftz=*/true);
  return flushByHand(multiply(lhs, reciprocal));
}
