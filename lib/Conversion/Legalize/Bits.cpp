//===- Bits.cpp - Build integer and bit expressions -----------------------===//

#include "Bits.h"

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::simt;

Value BitBuilder::constant(Type type, uint64_t value) {
  APInt bits(type.getIntOrFloatBitWidth(), value, /*isSigned=*/false,
             /*implicitTrunc=*/true);
  return arith::ConstantOp::create(*this, getIntegerAttr(type, bits));
}

Value BitBuilder::resize(Value value, unsigned width) {
  unsigned current = value.getType().getIntOrFloatBitWidth();
  if (width < current)
    return createOrFold<arith::TruncIOp>(getIntegerType(width), value);
  if (width > current)
    return createOrFold<arith::ExtUIOp>(getIntegerType(width), value);
  return value;
}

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
  Value result;
  unsigned end = 0;
  for (Value scalar : scalars) {
    unsigned begin = end;
    end += getSizeInBytes(scalar.getType());
    if (end <= offset || begin >= offset + size)
      continue;
    if (begin == offset && end == offset + size)
      return builder.bitcast(scalar, type);
    Value bits =
        builder.bitcast(scalar, builder.getIntegerType(8 * (end - begin)));
    if (begin < offset)
      bits = builder.apply<arith::ShRUIOp>(bits, 8ULL * (offset - begin));
    bits = builder.resize(bits, 8 * size);
    if (begin > offset)
      bits = builder.apply<arith::ShLIOp>(bits, 8ULL * (begin - offset));
    result = result ? builder.apply<arith::OrIOp>(result, bits) : bits;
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
  Value byte = apply<arith::AndIOp>(resize(address, 32), 3);
  return {apply<arith::AndIOp>(address, ~uint64_t{3}),
          apply<arith::ShLIOp>(byte, 3)};
}

Value BitBuilder::extractField(Value word, Value shift, unsigned width) {
  return resize(apply<arith::ShRUIOp>(word, shift), width);
}

Value BitBuilder::clearField(Value word, Value shift, unsigned width) {
  Value mask =
      apply<arith::ShLIOp>(i32(llvm::maskTrailingOnes<uint32_t>(width)), shift);
  return apply<arith::AndIOp>(word, apply<arith::XOrIOp>(mask, ~uint64_t{0}));
}

Value BitBuilder::placeField(Value field, Value shift) {
  return apply<arith::ShLIOp>(resize(field, 32), shift);
}
