//===- Bits.cpp - Take values apart by bytes ------------------------------===//

#include "Bits.h"

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::simt;
using ptx::Int;

Value BitBuilder::bitcast(Value value, Type type) {
  if (value.getType() == type)
    return value;
  return createOrFold<arith::BitcastOp>(type, value);
}

/// Appends the elements of a vector, or a scalar itself.
static void appendScalars(BitBuilder &builder, Value value,
                          SmallVectorImpl<Value> &scalars) {
  auto vector = dyn_cast<VectorType>(value.getType());
  if (!vector)
    return scalars.push_back(value);
  for (int64_t index : llvm::seq(vector.getNumElements()))
    scalars.push_back(builder.createOrFold<vector::ExtractOp>(value, index));
}

/// The scalar of `type` that lies at byte `offset` of the row of `scalars`.
static Value gather(BitBuilder &builder, ArrayRef<Value> scalars,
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

Value BitBuilder::extractBytes(Value value, unsigned offset, unsigned size) {
  SmallVector<Value> scalars;
  appendScalars(*this, value, scalars);
  return gather(*this, scalars, offset, getIntegerType(8 * size));
}

Value BitBuilder::concatenate(ArrayRef<Value> pieces, Type type) {
  if (pieces.size() == 1 && pieces.front().getType() == type)
    return pieces.front();
  SmallVector<Value> scalars;
  for (Value piece : pieces)
    appendScalars(*this, piece, scalars);
  Type element = getElementTypeOrSelf(type);
  SmallVector<Value> elements;
  for (unsigned offset = 0; offset < getSizeInBytes(type);
       offset += getSizeInBytes(element))
    elements.push_back(gather(*this, scalars, offset, element));
  if (element == type)
    return elements.front();
  return vector::FromElementsOp::create(*this, type, elements);
}

BitBuilder::WordPosition BitBuilder::locateInWord(Value address) {
  Int byte = wrap(address).trunc(32) & 3;
  return {wrap(address) & ~3, byte << 3};
}

Value BitBuilder::extractField(Value bits, Value shift, unsigned width) {
  return wrap(bits).lshr(wrap(shift)).trunc(width);
}

Value BitBuilder::clearField(Value bits, Value shift, unsigned width) {
  return wrap(bits) &
         ~(word(llvm::maskTrailingOnes<uint32_t>(width)) << wrap(shift));
}

Value BitBuilder::placeField(Value field, Value shift) {
  return wrap(field).zext(32) << wrap(shift);
}
