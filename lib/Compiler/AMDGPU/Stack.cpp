//===- Stack.cpp - Room for a stack of unknown depth ----------------------===//
//
// Only the back end knows the sizes of frames. It gives a kernel its own frame
// plus the deepest chain of direct calls that has no cycle. So the kernel gets
// a call that is never executed, of a function whose frame is as large as the
// stack and which calls every function that the kernel may reach.
//
//===----------------------------------------------------------------------===//

#include "Stack.h"

#include "Workarounds.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace mlir::ptx;

namespace {
struct StackUse {
  SetVector<Function *> callees;
  bool callsIndirectly = false;
  bool isUnbounded = false;
};
} // namespace

static bool isKernel(const Function &function) {
  return function.getCallingConv() == CallingConv::AMDGPU_KERNEL;
}

static StackUse findStackUse(Function &function) {
  StackUse use;
  for (Instruction &instruction : instructions(function)) {
    auto *call = dyn_cast<CallInst>(&instruction);
    if (!call || call->isInlineAsm())
      continue;
    Function *callee = call->getCalledFunction();
    use.callsIndirectly |= !callee;
    // A check reads the stack pointer.
    use.isUnbounded |=
        !callee || call->getIntrinsicID() == Intrinsic::stacksave;
    if (callee && !callee->isDeclaration())
      use.callees.insert(callee);
  }
  return use;
}

static Function *createReserve(Function &kernel, ArrayRef<Function *> reached,
                               uint32_t stackSize) {
  // A check may see the stack pointer rounded down to the size of a wave.
  constexpr uint64_t kRoundingBytes = 64;
  IRBuilder<> builder(kernel.getContext());
  Function *reserve = Function::Create(
      llvm::FunctionType::get(builder.getVoidTy(), /*isVarArg=*/false),
      GlobalValue::InternalLinkage, "ptx.stack_reserve", kernel.getParent());
  for (Attribute attribute : kernel.getAttributes().getFnAttrs())
    if (attribute.isStringAttribute())
      reserve->addFnAttr(attribute);
  reserve->addFnAttr(Attribute::NoInline);

  builder.SetInsertPoint(BasicBlock::Create(kernel.getContext(), "", reserve));
  Value *frame = builder.CreateAlloca(
      ArrayType::get(builder.getInt8Ty(), stackSize + kRoundingBytes));
  builder.CreateStore(builder.getInt8(0), frame, /*isVolatile=*/true);
  for (Function *callee : reached) {
    auto arguments = map_to_vector(callee->args(), [](Argument &each) {
      return cast<Value>(PoisonValue::get(each.getType()));
    });
    builder.CreateCall(callee, arguments)
        ->setCallingConv(callee->getCallingConv());
  }
  builder.CreateRetVoid();
  return reserve;
}

static void addUnexecutedCall(Function &kernel, Function *callee) {
  BasicBlock::iterator start =
      kernel.getEntryBlock().getTerminator()->getIterator();
  IRBuilder<> builder(&*start);
  Value *never = builder.CreateIsNotNull(amdgpu::createOpaqueWord(builder, 0));
  builder.SetInsertPoint(
      SplitBlockAndInsertIfThen(never, start, /*Unreachable=*/false));
  builder.CreateCall(callee);
}

void amdgpu::reserveStacks(Module &module, uint32_t stackSize) {
  DenseMap<Function *, StackUse> uses;
  SmallVector<Function *> kernels;
  SmallVector<Function *> addressTaken;
  for (Function &function : module) {
    uses[&function] = findStackUse(function);
    if (isKernel(function))
      kernels.push_back(&function);
    else if (function.hasAddressTaken())
      addressTaken.push_back(&function);
  }

  for (Function *kernel : kernels) {
    SetVector<Function *> reached;
    reached.insert(kernel);
    bool isUnbounded = false;
    bool callsIndirectly = false;
    for (size_t next = 0; next < reached.size(); ++next) {
      const StackUse &use = uses.at(reached[next]);
      isUnbounded |= use.isUnbounded;
      reached.insert_range(use.callees);
      if (use.callsIndirectly && !std::exchange(callsIndirectly, true))
        reached.insert_range(addressTaken);
    }
    if (isUnbounded)
      addUnexecutedCall(
          *kernel, createReserve(*kernel, reached.getArrayRef().drop_front(),
                                 stackSize));
  }
}
