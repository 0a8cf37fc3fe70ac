//===- NarrowFloats.cpp - Pairs of narrow floats in a word ----------------===//

#include "PTX/Dialect/SIMT/IR/NarrowFloats.h"

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Support/FloatBits.h"

using namespace mlir;
using ptx::Int;

Value simt::widenBytePair(ptx::ValueBuilder &builder, const Int &word,
                          Type type) {
  auto pair = VectorType::get(2, builder.getF16Type());
  if (isa<Float8E5M2Type>(type))
    return builder.bitcast(word & 0xff00ff00, pair);

  // With one more bit of exponent, the same fields mean 2^-8 times the number,
  // subnormal or not. Only the NaN, all ones, carries into that bit.
  Int magnitudes = word.lshr(1) & 0x3f803f80;
  Int bits = magnitudes | ((magnitudes + 0x00800080) & 0x40004000);
  Value scaled = builder.bitcast(bits | (word & 0x80008000), pair);
  return FMulOp::create(
      builder, ValueRange{scaled, ptx::createFloat(builder, pair, 0x1p8)});
}
