//===- Lowering.cpp - What the parts of the conversion share --------------===//

#include "Lowering.h"

using namespace mlir;
using namespace mlir::ptx;
using simt::Space;

const KernargLayout *amdgpu::ModuleInfo::getKernelAround(Operation *op) const {
  return layouts.lookup(
      SymbolTable::getSymbolName(op->getParentOfType<FunctionOpInterface>()));
}

static unsigned getAddressSpace(Space space) {
  switch (space) {
  case Space::Generic:
    return llvm::AMDGPUAS::FLAT_ADDRESS;
  case Space::Global:
    return llvm::AMDGPUAS::GLOBAL_ADDRESS;
  case Space::Shared:
    return llvm::AMDGPUAS::LOCAL_ADDRESS;
  case Space::Local:
    return llvm::AMDGPUAS::PRIVATE_ADDRESS;
  case Space::Const:
  case Space::Param:
    return llvm::AMDGPUAS::CONSTANT_ADDRESS;
  }
  llvm_unreachable("unknown space");
}

LLVM::LLVMPointerType amdgpu::getPointerType(MLIRContext *context,
                                             Space space) {
  return LLVM::LLVMPointerType::get(context, getAddressSpace(space));
}

LLVM::LLVMArrayType amdgpu::getByteArrayType(MLIRContext *context,
                                             uint64_t size) {
  return LLVM::LLVMArrayType::get(IntegerType::get(context, 8), size);
}

Value amdgpu::createConstant(ImplicitLocOpBuilder &builder, Type type,
                             int64_t value) {
  return LLVM::ConstantOp::create(builder, type,
                                  builder.getIntegerAttr(type, value));
}

Value amdgpu::createIntrinsic(ImplicitLocOpBuilder &builder, Type type,
                              StringRef name, ValueRange arguments) {
  return LLVM::CallIntrinsicOp::create(builder, type,
                                       builder.getStringAttr(name), arguments)
      .getResults();
}

Value amdgpu::createAddressOf(ImplicitLocOpBuilder &builder, StringRef symbol,
                              Space space) {
  return LLVM::AddressOfOp::create(
      builder, getPointerType(builder.getContext(), space), symbol);
}

Value amdgpu::castToPointer(ImplicitLocOpBuilder &builder, Space space,
                            Value address) {
  return LLVM::IntToPtrOp::create(
      builder, getPointerType(builder.getContext(), space), address);
}

Value amdgpu::createByteOffset(ImplicitLocOpBuilder &builder, Value pointer,
                               LLVM::GEPArg offset) {
  return LLVM::GEPOp::create(builder, pointer.getType(), builder.getI8Type(),
                             pointer, ArrayRef(offset));
}
