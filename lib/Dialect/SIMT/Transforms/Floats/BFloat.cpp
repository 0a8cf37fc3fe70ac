//===- BFloat.cpp - Arithmetic on bf16 ------------------------------------===//
//
// A bf16 is the upper half of an f32, so it is computed in f32 and rounded in
// integers. Rounding twice does no harm to a sum or a product, since f32 has
// over twice the precision.
//
//===----------------------------------------------------------------------===//

#include "FloatEmitter.h"
#include "Primitives/Primitives.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

#include <cmath>

using namespace mlir;
using namespace mlir::simt;
using arith::CmpFPredicate;

constexpr int64_t kUpperHalf = ~0xffff;

/// The one or two numbers in `value`, as f32.
SmallVector<Value, 2> FloatEmitter::widenBFloats(Value value) {
  if (isa<VectorType>(value.getType()) && matchPattern(value, m_Constant()))
    return llvm::map_to_vector<2>(builder.unpack(value), [&](Value constant) {
      return widenBFloats(constant).front();
    });
  auto negation = value.getDefiningOp<arith::NegFOp>();
  unsigned width = 8 * getSizeInBytes(value.getType());
  Int word = builder
                 .wrap(builder.bitcast(negation ? negation.getOperand() : value,
                                       builder.getIntegerType(width)))
                 .zext(32);
  SmallVector<Value, 2> numbers = {
      ptx::fromBits(word << 16, builder.getF32Type())};
  if (width == 32)
    numbers.push_back(ptx::fromBits(word & kUpperHalf, builder.getF32Type()));
  if (negation)
    for (Value &number : numbers)
      number = negate(number);
  return numbers;
}

/// A word whose upper half is the bf16 nearest to the f32 `value`. A tie goes
/// away from zero if the top bit of `tieBreak` is set.
Int FloatEmitter::roundToBFloat(Value value, const Int &tieBreak) {
  FloatBits x = inspect(value);
  Int rounded = x.bits + tieBreak.lshr(31) + 0x7fff;
  return select(isNaN(value), x.format.magnitudeMask, rounded);
}

Int FloatEmitter::roundToBFloat(Value value) {
  return roundToBFloat(value, inspect(value).bits << 15);
}

/// `a * b + c` in f32, for bf16 numbers, given their rounded `product`. A
/// result that is zero in bf16 may be any other such number of its sign.
Value FloatEmitter::addToBFloatProduct(Value product, Value a, Value b,
                                       Value c) {
  Type f32 = product.getType();
  if (isExact(Arithmetic::Fma, f32) || !isExact(Arithmetic::Add, f32))
    return arithmetic(Arithmetic::Fma, {a, b, c});

  // The product of two bf16 is exact, or too small to change a nonzero sum. So
  // adding it fails only if it has overflowed, or underflowed to -0 beside +0.
  Value sum = nativeArithmetic(Arithmetic::Add, {product, c});
  FloatBits bits = inspect(product);
  Int isInfinite =
      nativeCompare(CmpFPredicate::OEQ, native<math::AbsFOp>(product),
                    constantLike(product, HUGE_VAL));
  Int losesSign = ((bits.bits ^ bits.format.signBit) | inspect(c).bits).eq(0);
  return guard({sum, isInfinite | losesSign}, [&] {
    // The device's fma is right beside an infinite product, except that it
    // makes NaN of infinity times a subnormal.
    Value fused = nativeArithmetic(Arithmetic::Fma, {a, b, c});
    Value ifInfinite = choose(isNaN(fused), sum, fused);
    Int hasZero = inspect(a).magnitude().eq(0);
    hasZero = hasZero | inspect(b).magnitude().eq(0);
    return choose(isInfinite, ifInfinite, choose(hasZero, sum, product));
  });
}

/// An fma of 8-bit significands is rounded to a false tie in f32 only if its
/// product is that tie, and its addend is lost. The addend's sign then decides.
Int FloatEmitter::bfloatFma(Value a, Value b, Value c) {
  Value product = arithmetic(Arithmetic::Mul, {a, b});
  Value sum = addToBFloatProduct(product, a, b, c);
  Int bits = inspect(sum).bits;
  Int isLost = bits.eq(inspect(product).bits);
  isLost =
      isLost & builder.wrap(compare(CmpFPredicate::UNE, c, constantLike(c, 0)));
  Int pointsOutward = ~(bits ^ inspect(c).bits);
  return roundToBFloat(sum, select(isLost, pointsOutward, bits << 15));
}

/// Before sm_90, PTX has only the fma. It adds with a factor of 1, subtracts
/// with one of -1, and multiplies with an addend of -0.
Int FloatEmitter::bfloatElement(Arithmetic kind, ArrayRef<Value> operands) {
  if (kind != Arithmetic::Fma)
    return roundToBFloat(arithmetic(kind, operands));
  auto is = [&](unsigned index, float number) {
    return inspect(operands[index]).bits.getConstant() ==
           llvm::bit_cast<uint32_t>(number);
  };
  if (is(2, -0.0F))
    return bfloatElement(Arithmetic::Mul, operands.take_front(2));
  for (unsigned index : {0, 1}) {
    Value other = operands[1 - index];
    if (is(index, 1) || is(index, -1))
      return bfloatElement(Arithmetic::Add,
                           {operands[2], is(index, 1) ? other : negate(other)});
  }
  return bfloatFma(operands[0], operands[1], operands[2]);
}

Value FloatEmitter::bfloatArithmetic(Arithmetic kind, ValueRange operands) {
  auto widened = llvm::map_to_vector(
      operands, [&](Value operand) { return widenBFloats(operand); });
  SmallVector<Int, 2> results;
  for (size_t index : llvm::seq(widened.front().size()))
    results.push_back(bfloatElement(
        kind, llvm::map_to_vector(widened, [&](ArrayRef<Value> numbers) {
          return numbers[index];
        })));
  Int bits = results.size() == 1
                 ? results[0].lshr(16).trunc(16)
                 : permuteBytes(builder, target, results[0], results[1],
                                builder.word(0x7632));
  return builder.bitcast(bits, operands.front().getType());
}
