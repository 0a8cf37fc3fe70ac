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

/// A subnormal result is computed as its number of steps from zero.
Value FloatEmitter::exp2WithSubnormals(Value value) {
  FloatFormat format(value.getType());
  Int isTiny = nativeCompare(CmpFPredicate::OLT, value,
                             constantLike(value, format.minExponent));
  Value raised = native<arith::AddFOp>(
      value, constantLike(value, format.fractionBits - format.minExponent));
  Value power = fastFunction(Function::Exp2, choose(isTiny, raised, value));
  Int steps(builder, native<arith::FPToSIOp>(builder.getI32Type(),
                                             native<math::RoundEvenOp>(power)));
  return choose(isTiny, ptx::fromBits(steps, format.type), power);
}

Value FloatEmitter::approximate(Function function, Value value, bool ftz) {
  Type type = value.getType();
  if (ftz || mayFlush(type)) {
    if (target.fastUnitFlushes && type.isF32() && target.accurateExpLog &&
        target.accurateSinCos)
      return fastFunction(function, value);
    bool isOneNearZero =
        function == Function::Exp2 || function == Function::Cos;
    bool mayBeTiny =
        function == Function::Exp2 || function == Function::Reciprocal;
    Value result = fastFunction(function, isOneNearZero ? value : flush(value));
    return mayBeTiny ? flush(result) : result;
  }

  if (function == Function::Reciprocal)
    return arithmetic(Arithmetic::Div, {constantLike(value, 1), value});
  if (function == Function::Exp2)
    return exp2WithSubnormals(value);
  if (function == Function::Sin || function == Function::Cos)
    return fastFunction(function, value);

  // Scale a subnormal operand up, and take the scale out of the result.
  FloatBits x = inspect(value);
  int scale = x.format.fractionBits + 1;
  Int isSubnormal = x.isSubnormal();
  Value scaled = choose(isSubnormal, call("scale_up", type, {x.bits}), value);
  Value result = fastFunction(function, scaled);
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

  if (!ftz && !mayFlush(format.type)) {
    if (!fullRange)
      rhs = choose(divisorExceeds(0x1p126),
                   inspect(rhs).withMagnitude(format.infinity), rhs);
    return arithmetic(Arithmetic::Div, {lhs, rhs});
  }

  lhs = flush(lhs);
  if (fullRange) {
    // Keep the reciprocal well clear of the subnormals.
    Value scale = choose(divisorExceeds(0x1p125), constantLike(rhs, 0.125),
                         constantLike(rhs, 1));
    lhs = native<arith::MulFOp>(lhs, scale);
    rhs = native<arith::MulFOp>(flush(rhs), scale);
  }
  Value reciprocal = approximate(Function::Reciprocal, rhs, /*ftz=*/true);
  return flush(native<arith::MulFOp>(lhs, reciprocal));
}
