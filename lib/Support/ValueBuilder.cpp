//===- ValueBuilder.cpp - Build integers, vectors and their bytes ---------===//

#include "PTX/Support/ValueBuilder.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::ptx;

unsigned ptx::getSizeInBytes(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.getNumElements() * getSizeInBytes(vector.getElementType());
  return llvm::divideCeil(type.getIntOrFloatBitWidth(), 8);
}

Value ValueBuilder::zero(Type type) {
  return arith::ConstantOp::create(*this, getZeroAttr(type));
}

/// The value of which `value` is a `bitcast`, or else itself.
static Value stripBitcasts(Value value) {
  auto extract = value.getDefiningOp<vector::ExtractOp>();
  if (extract && extract.getSourceVectorType().getNumElements() == 1)
    value = extract.getSource();
  if (isa_and_nonnull<arith::BitcastOp, vector::BitCastOp>(
          value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  auto pack = value.getDefiningOp<vector::FromElementsOp>();
  return pack && pack->getNumOperands() == 1 ? pack->getOperand(0) : value;
}

Value ValueBuilder::bitcast(Value value, Type type) {
  if (value.getType() != type)
    value = stripBitcasts(value);
  Type source = value.getType();
  if (source == type)
    return value;
  if (!isa<VectorType>(source) && !isa<VectorType>(type))
    return createOrFold<arith::BitcastOp>(type, value);

  // Only vectors can change their number of elements.
  if (!isa<VectorType>(source))
    value = vector::FromElementsOp::create(*this, VectorType::get(1, source),
                                           value);
  if (isa<VectorType>(type))
    return vector::BitCastOp::create(*this, type, value);
  value = createOrFold<vector::BitCastOp>(VectorType::get(1, type), value);
  return createOrFold<vector::ExtractOp>(value, 0);
}

SmallVector<Value> ValueBuilder::unpack(Value value) {
  auto type = dyn_cast<VectorType>(value.getType());
  if (!type)
    return {value};
  if (auto packed = value.getDefiningOp<vector::FromElementsOp>())
    return packed.getElements();
  SmallVector<Value> elements;
  for (int64_t index : llvm::seq(type.getNumElements()))
    elements.push_back(createOrFold<vector::ExtractOp>(value, index));
  return elements;
}

Value ValueBuilder::pack(Type type, ValueRange elements) {
  if (!isa<VectorType>(type))
    return llvm::getSingleElement(elements);
  return vector::FromElementsOp::create(*this, type, elements);
}

/// The scalar of `type` that lies at byte `offset` of the row of `scalars`.
static Value gather(ValueBuilder &builder, ArrayRef<Value> scalars,
                    unsigned offset, Type type) {
  unsigned size = getSizeInBytes(type);
  Int result(builder, 8 * size, 0);
  unsigned end = 0;
  for (Value scalar : scalars) {
    unsigned begin = end;
    end += getSizeInBytes(scalar.getType());
    if (end <= offset || begin >= offset + size)
      continue;
    if (begin == offset && end == offset + size)
      return builder.bitcast(scalar, type);
    Int bits = builder.wrap(
        builder.bitcast(scalar, builder.getIntegerType(8 * (end - begin))));
    if (begin < offset)
      bits = bits.lshr(int64_t{8} * (offset - begin));
    bits = bits.zext(8 * size);
    if (begin > offset)
      bits = bits << (int64_t{8} * (begin - offset));
    result = result | bits;
  }
  return builder.bitcast(result, type);
}

Value ValueBuilder::extractBytes(Value value, unsigned offset, unsigned size) {
  return gather(*this, unpack(value), offset, getIntegerType(8 * size));
}

Value ValueBuilder::concatenate(ArrayRef<Value> pieces, Type type) {
  if (pieces.size() == 1 && pieces.front().getType() == type)
    return pieces.front();
  SmallVector<Value> scalars;
  for (Value piece : pieces)
    scalars.append(unpack(piece));
  Type element = getElementTypeOrSelf(type);
  SmallVector<Value> elements;
  for (unsigned offset = 0; offset < getSizeInBytes(type);
       offset += getSizeInBytes(element))
    elements.push_back(gather(*this, scalars, offset, element));
  return pack(type, elements);
}

ValueBuilder::WordPosition ValueBuilder::locateInWord(Value address) {
  Int byte = wrap(address).trunc(32) & 3;
  return {wrap(address) & ~3, byte << 3};
}

Value ValueBuilder::extractField(Value bits, Value shift, unsigned width) {
  return wrap(bits).lshr(wrap(shift)).trunc(width);
}

Value ValueBuilder::clearField(Value bits, Value shift, unsigned width) {
  return wrap(bits) &
         ~(word(llvm::maskTrailingOnes<uint32_t>(width)) << wrap(shift));
}

Value ValueBuilder::placeField(Value field, Value shift) {
  return wrap(field).zext(32) << wrap(shift);
}
