//===- FloatBits.cpp - Floats as integer expressions ----------------------===//

#include "PTX/Support/FloatBits.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::ptx;

static int64_t encode(const APFloat &value) {
  return value.bitcastToAPInt().getSExtValue();
}

FloatFormat::FloatFormat(Type floatType)
    : type(cast<FloatType>(floatType)), width(type.getWidth()),
      fractionBits(static_cast<int>(type.getFPMantissaWidth()) - 1),
      bias(1 - APFloat::semanticsMinExponent(type.getFloatSemantics())),
      minExponent(1 - bias), magnitudeMask(llvm::maxIntN(width)),
      minNormal(powerOfTwo(minExponent)),
      largest(encode(APFloat::getLargest(type.getFloatSemantics()))),
      infinity(largest + 1), signBit(llvm::minIntN(width)) {}

FloatBits::FloatBits(ImplicitLocOpBuilder &builder, Value value)
    : format(value.getType()),
      bits(builder, builder.createOrFold<arith::BitcastOp>(
                        builder.getIntegerType(format.width), value)) {}

Value FloatBits::with(const Int::Operand &otherBits) const {
  return fromBits(otherBits.beside(bits), format.type);
}

Int FloatBits::isNaN() const {
  bool hasInfinity = format.infinity != format.magnitudeMask;
  return magnitude().ugt(hasInfinity ? format.infinity : format.largest);
}

Int FloatBits::isNonzeroBelow(int exponent) const {
  // The shift drops the sign. Zero wraps around, so it compares as large.
  Int limit = bits.like(format.powerOfTwo(exponent));
  return ((bits << 1) - 1).ult((limit << 1) - 1);
}

Value ptx::fromBits(const Int &bits, Type type) {
  return bits.getBuilder().createOrFold<arith::BitcastOp>(type, bits);
}

Value ptx::createFloat(ImplicitLocOpBuilder &builder, Type type, double value) {
  TypedAttr constant = builder.getFloatAttr(getElementTypeOrSelf(type), value);
  if (auto vectorType = dyn_cast<VectorType>(type))
    constant = DenseElementsAttr::get(vectorType, Attribute(constant));
  return arith::ConstantOp::create(builder, constant);
}

Value ptx::mapElements(ImplicitLocOpBuilder &builder, ValueRange operands,
                       function_ref<Value(ValueRange)> map) {
  auto type = dyn_cast<VectorType>(operands.front().getType());
  if (!type)
    return map(operands);
  SmallVector<Value> results;
  for (int64_t index : llvm::seq(type.getNumElements())) {
    SmallVector<Value> elements;
    for (Value operand : operands)
      elements.push_back(
          builder.createOrFold<vector::ExtractOp>(operand, index));
    results.push_back(map(elements));
  }
  return vector::FromElementsOp::create(
      builder, type.clone(results.front().getType()), results);
}
