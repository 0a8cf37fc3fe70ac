//===- RewriteMemory.cpp - Pointers, accesses and faults ------------------===//

#include "Rewrite.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/InstVisitor.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace mlir::ptx;
using namespace mlir::ptx::sim;

/// Where flat addresses reach `space`, if its own pointers are 32 bits wide.
static std::optional<uint64_t> getAperture(unsigned space) {
  if (space == AMDGPUAS::LOCAL_ADDRESS)
    return kSharedAperture;
  if (space == AMDGPUAS::PRIVATE_ADDRESS)
    return kPrivateAperture;
  return std::nullopt;
}

/// Whether `type` takes the same bytes in the host's memory as in the GPU's.
static bool isPortable(Type *type) {
  if (type->isPointerTy())
    return !getAperture(type->getPointerAddressSpace());
  return all_of(type->subtypes(), isPortable);
}

namespace {
/// Each `visit` gives the instruction's replacement: itself if it stays, and
/// null if the simulator cannot run it.
class MemoryRewriter : public InstVisitor<MemoryRewriter, Value *> {
public:
  explicit MemoryRewriter(Instruction &instruction)
      : builder(&instruction), layout(instruction.getDataLayout()) {}

  static Value *visitInstruction(Instruction &instruction) {
    return &instruction;
  }

  Value *visitAllocaInst(AllocaInst &alloca) {
    Value *bytes = builder.CreateMul(
        builder.toInteger(alloca.getArraySize(), builder.getInt64Ty()),
        builder.getInt64(layout.getTypeAllocSize(alloca.getAllocatedType())));
    return builder.fromInteger(builder.call(services::allocatePrivate, bytes,
                                            alloca.getAlign().value()),
                               alloca.getType());
  }

  Value *visitGetElementPtrInst(GetElementPtrInst &gep) {
    Value *base = getAddress(gep.getPointerOperand());
    Value *offset = emitGEPOffset(&builder, layout, &gep, true);
    auto *vector = dyn_cast<VectorType>(gep.getType());
    if (vector && !base->getType()->isVectorTy())
      base = builder.CreateVectorSplat(vector->getElementCount(), base);
    return builder.CreateIntToPtr(builder.CreateAdd(base, offset),
                                  gep.getType());
  }

  /// The null pointer of a 32-bit space has all of its bits set.
  Value *visitAddrSpaceCastInst(AddrSpaceCastInst &cast) {
    Value *from = getAddress(cast.getPointerOperand());
    Type *type = layout.getIntPtrType(cast.getType());
    Value *to = builder.CreateZExtOrTrunc(from, type);
    if (auto aperture = getAperture(cast.getSrcAddressSpace()))
      to = builder.CreateSelect(builder.CreateIsNull(builder.CreateNot(from)),
                                Constant::getNullValue(type),
                                builder.CreateOr(to, *aperture));
    else if (getAperture(cast.getDestAddressSpace()))
      to = builder.CreateSelect(builder.CreateIsNull(from),
                                Constant::getAllOnesValue(type), to);
    return builder.CreateIntToPtr(to, cast.getType());
  }

  /// The host's pointers are all wide: a narrow one keeps its high bits zero.
  Value *visitIntToPtrInst(IntToPtrInst &cast) {
    cast.setOperand(
        0, builder.CreateZExtOrTrunc(cast.getOperand(0),
                                     layout.getIntPtrType(cast.getType())));
    return &cast;
  }

  Value *visitPtrToAddrInst(PtrToAddrInst &cast) {
    return getAddress(cast.getPointerOperand());
  }

  Value *visitICmpInst(ICmpInst &compare) {
    if (!compare.getOperand(0)->getType()->isPtrOrPtrVectorTy())
      return &compare;
    return builder.CreateICmp(compare.getPredicate(),
                              getAddress(compare.getOperand(0)),
                              getAddress(compare.getOperand(1)));
  }

  Value *visitLoadInst(LoadInst &load) {
    Type *type = getStoredType(load.getType());
    if (!isPortable(type))
      return nullptr;
    Value *host = translate(load.getPointerOperand(), type, /*isWrite=*/false);
    return builder.CreateBitOrPointerCast(
        builder.CreateAlignedLoad(type, host, Align()), load.getType());
  }

  Value *visitStoreInst(StoreInst &store) {
    Type *type = getStoredType(store.getValueOperand()->getType());
    if (!isPortable(type))
      return nullptr;
    Value *host = translate(store.getPointerOperand(), type, /*isWrite=*/true);
    return builder.CreateAlignedStore(
        builder.CreateBitOrPointerCast(store.getValueOperand(), type), host,
        Align());
  }

  Value *visitUnreachableInst(UnreachableInst &unreachable) {
    builder.call(services::reachUnreachable);
    return &unreachable;
  }

  /// Where the GPU gives some quotient, the host would raise a signal.
  Value *visitBinaryOperator(BinaryOperator &division) {
    if (!division.isIntDivRem())
      return &division;
    Type *type = division.getType();
    Value *divisor = builder.CreateFreeze(division.getOperand(1));
    Value *faults = builder.CreateIsNull(divisor);
    if (division.getOpcode() == Instruction::SDiv ||
        division.getOpcode() == Instruction::SRem) {
      Value *least = ConstantInt::get(
          type, APInt::getSignedMinValue(type->getScalarSizeInBits()));
      Value *overflows =
          builder.CreateAnd(builder.CreateICmpEQ(division.getOperand(0), least),
                            builder.CreateIsNull(builder.CreateNot(divisor)));
      faults = builder.CreateOr(faults, overflows);
    }
    division.setOperand(
        1, builder.CreateSelect(faults, ConstantInt::get(type, 1), divisor));
    return &division;
  }

private:
  Type *getStoredType(Type *type) const {
    return type->isPtrOrPtrVectorTy() ? layout.getIntPtrType(type) : type;
  }

  Value *getAddress(Value *pointer) {
    return builder.CreatePtrToInt(pointer, getStoredType(pointer->getType()));
  }

  Value *translate(Value *pointer, Type *type, bool isWrite) {
    return builder.translate(
        pointer, builder.getInt64(layout.getTypeStoreSize(type)), isWrite);
  }

  ServiceBuilder builder;
  const DataLayout &layout;
};
} // namespace

/// One lane runs at a time, so every sequence is atomic and in order.
static void removeAtomics(Function &function) {
  for (Instruction &instruction :
       make_early_inc_range(instructions(function))) {
    if (auto *update = dyn_cast<AtomicRMWInst>(&instruction))
      lowerAtomicRMWInst(update);
    else if (auto *exchange = dyn_cast<AtomicCmpXchgInst>(&instruction))
      lowerAtomicCmpXchgInst(exchange);
    else if (isa<FenceInst>(instruction))
      instruction.eraseFromParent();
  }
}

Error sim::rewriteMemory(Function &function) {
  removeAtomics(function);
  for (Instruction &instruction :
       make_early_inc_range(instructions(function))) {
    Value *replacement = MemoryRewriter(instruction).visit(instruction);
    if (!replacement)
      return refuse(instruction);
    if (replacement == &instruction)
      continue;
    instruction.replaceAllUsesWith(replacement);
    instruction.eraseFromParent();
  }
  return Error::success();
}
