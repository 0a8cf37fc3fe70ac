//===- RewriteMatrix.cpp - WMMA and MFMA ----------------------------------===//

#include "Rewrite.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace mlir::ptx;
using namespace mlir::ptx::sim;

namespace {
/// A lane's part of one of the two matrices.
struct Factor {
  Value *bits;
  /// Only for bytes.
  bool isSigned;
};
} // namespace

/// The elements of `factor`, as doubles, which hold them all exactly.
static Value *widen(ServiceBuilder &builder, Factor factor, Type *element) {
  unsigned count = factor.bits->getType()->getPrimitiveSizeInBits() /
                   element->getPrimitiveSizeInBits();
  auto getVector = [&](Type *type) {
    return FixedVectorType::get(type, count);
  };
  Value *elements = builder.CreateBitCast(factor.bits, getVector(element));
  Type *doubles = getVector(builder.getDoubleTy());
  if (element->isFloatingPointTy())
    return builder.CreateFPExt(elements, doubles);
  return factor.isSigned ? builder.CreateSIToFP(elements, doubles)
                         : builder.CreateUIToFP(elements, doubles);
}

/// The type of the factors of the intrinsic `id`, or null.
static Type *getElementType(Intrinsic::ID id, ServiceBuilder &builder) {
  switch (id) {
  case Intrinsic::amdgcn_wmma_f32_16x16x16_f16:
  case Intrinsic::amdgcn_mfma_f32_16x16x16f16:
    return builder.getHalfTy();
  case Intrinsic::amdgcn_wmma_f32_16x16x16_bf16:
  case Intrinsic::amdgcn_mfma_f32_16x16x16bf16_1k:
    return builder.getBFloatTy();
  case Intrinsic::amdgcn_wmma_i32_16x16x16_iu8:
  case Intrinsic::amdgcn_mfma_i32_16x16x16i8:
  case Intrinsic::amdgcn_mfma_i32_16x16x32_i8:
    return builder.getInt8Ty();
  default:
    return nullptr;
  }
}

Value *sim::rewriteMatrixProduct(CallInst &call, uint32_t point) {
  ServiceBuilder builder(&call);
  Type *element = getElementType(call.getIntrinsicID(), builder);
  if (!element)
    return nullptr;
  auto isSet = [](const Value *flag) {
    return !cast<Constant>(flag)->isNullValue();
  };
  bool hasSigns =
      call.getIntrinsicID() == Intrinsic::amdgcn_wmma_i32_16x16x16_iu8;
  const Use *argument = call.arg_begin();
  auto takeFactor = [&] {
    bool isSigned = !hasSigns || isSet(*argument++);
    return widen(builder, {*argument++, isSigned}, element);
  };
  Value *left = takeFactor();
  Value *right = takeFactor();
  Value *sum = *argument++;
  // The rest ask for saturation or broadcasts.
  if (std::any_of<const Use *>(argument, call.arg_end(), isSet))
    return nullptr;

  unsigned count =
      cast<llvm::FixedVectorType>(left->getType())->getNumElements();
  for (unsigned index = 0; index < count; ++index) {
    Value *factor = builder.CreateExtractElement(left, index);
    builder.call(services::giveFactors, factor,
                 builder.CreateExtractElement(right, index));
  }
  // Only on RDNA 3 does one lane hold all 16 elements of a row.
  builder.call(services::multiplyMatrices, point, count == 16);

  auto *type = cast<llvm::FixedVectorType>(sum->getType());
  Type *doubles = llvm::VectorType::get(builder.getDoubleTy(), type);
  Value *products = PoisonValue::get(doubles);
  for (unsigned index = 0; index < type->getNumElements(); ++index)
    products = builder.CreateInsertElement(
        products,
        builder.fromInteger(builder.call(services::getProduct, index),
                            builder.getDoubleTy()),
        index);
  if (element->isIntegerTy())
    return builder.CreateAdd(sum, builder.CreateFPToSI(products, type));
  return builder.CreateFPTrunc(
      builder.CreateFAdd(builder.CreateFPExt(sum, doubles), products), type);
}
