//===- Values.cpp - Constants, moves, casts and vectors -------------------===//

#include "Families.h"
#include "Lowering.h"
#include "PTX/Dialect/PTX/IR/ConversionOps.h"
#include "PTX/Dialect/PTX/IR/ValueOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::ptx;

static Lowered lowerConstant(ConstantOp op, Emitter &emit) {
  return arith::ConstantOp::create(emit, op.getValue());
}

static Lowered lowerMov(MovOp op, Emitter &) { return op.getA(); }

static Lowered lowerBitcast(BitcastOp op, Emitter &emit) {
  return emit.bitcast(op.getSource(), op.getType());
}

static Lowered lowerTruncate(TruncateOp op, Emitter &emit) {
  return emit(op.getSource()).trunc(getBitWidth(op.getType()));
}

static Lowered lowerExtend(ExtendOp op, Emitter &emit) {
  return emit(op.getSource())
      .resize(getBitWidth(op.getType()), op.getIsSigned());
}

static Lowered lowerPack(PackOp op, Emitter &emit) {
  return emit.pack(op.getType(), op.getElements());
}

static Lowered lowerExtract(ExtractOp op, Emitter &emit) {
  if (auto packed = op.getVector().getDefiningOp<vector::FromElementsOp>())
    return packed.getElements()[op.getIndex()];
  return vector::ExtractOp::create(emit, op.getVector(), op.getIndex());
}

static Lowered lowerInsert(InsertOp op, Emitter &emit) {
  return vector::InsertOp::create(emit, op.getElement(), op.getVector(),
                                  op.getIndex());
}

/// Clamps `value`, of the type `from`, to the range of `to`.
static Int saturate(Int value, DataType from, DataType to) {
  unsigned width = getBitWidth(to);
  if (isSigned(from) && width < value.getWidth())
    return value.saturate(width, isSigned(to));
  if (isSigned(from))
    return isSigned(to) ? value : value.max(0, /*isSigned=*/true);
  unsigned magnitudeBits = width - isSigned(to);
  if (magnitudeBits >= value.getWidth())
    return value;
  return value.umin(llvm::maxIntN(magnitudeBits + 1));
}

static Lowered lowerIntegerCvt(CvtOp op, Emitter &emit) {
  Int value = emit(op.getA());
  if (op.getSat())
    value = saturate(value, op.getStype(), op.getDtype());
  return value.resize(getBitWidth(op.getDtype()), isSigned(op.getStype()));
}

static Lowered lowerCvtPack(CvtPackOp op, Emitter &emit) {
  DataType type = op.getDtype();
  unsigned width = getBitWidth(type);
  Int result =
      op.getC() ? emit(op.getC()) << (2 * width) : emit.constant(32, 0);
  result = result.withField(0, width,
                            saturate(emit(op.getB()), DataType::S32, type));
  return result.withField(width, width,
                          saturate(emit(op.getA()), DataType::S32, type));
}

void ptx::populateValuePatterns(RewritePatternSet &patterns) {
  addLowering(patterns, lowerConstant);
  addLowering(patterns, lowerMov);
  addLowering(patterns, lowerBitcast);
  addLowering(patterns, lowerTruncate);
  addLowering(patterns, lowerExtend);
  addLowering(patterns, lowerPack);
  addLowering(patterns, lowerExtract);
  addLowering(patterns, lowerInsert);
  addLowering(patterns, lowerIntegerCvt, [](CvtOp op) {
    return isInteger(op.getDtype()) && isInteger(op.getStype());
  });
  addLowering(patterns, lowerCvtPack);
}
