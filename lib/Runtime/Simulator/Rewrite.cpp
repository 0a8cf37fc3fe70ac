//===- Rewrite.cpp - From AMDGPU's IR to the host's -----------------------===//

#include "Rewrite.h"

using namespace llvm;
using namespace mlir::ptx;
using namespace mlir::ptx::sim;

static Type *getBitsType(Type *type, const DataLayout &layout) {
  return IntegerType::get(type->getContext(), layout.getTypeSizeInBits(type));
}

Value *ServiceBuilder::toInteger(Value *value, Type *type) {
  Type *bits = getBitsType(value->getType(), BB->getDataLayout());
  return CreateZExtOrTrunc(CreateBitOrPointerCast(value, bits), type);
}

Value *ServiceBuilder::fromInteger(Value *integer, Type *type) {
  Type *bits = getBitsType(type, BB->getDataLayout());
  return CreateBitOrPointerCast(CreateZExtOrTrunc(integer, bits), type);
}

Error sim::refuse(const Value &value) {
  std::string text;
  raw_string_ostream(text) << value;
  return createStringError("the simulator does not support '" +
                           StringRef(text).trim() + "'");
}
