//===- LowerStack.cpp - A stack in local memory ---------------------------===//

#include "Utils/CodeBuilder.h"
#include "Utils/PassDetail.h"

namespace mlir::simt {
#define GEN_PASS_DEF_LOWERSTACKPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

namespace {
/// The stack grows upwards. Its state is the address of the first free byte.
class Stack {
public:
  Stack(func::FuncOp kernel, uint32_t size, uint32_t alignment);
  void lower(Operation *op);

private:
  Value allocate(StackAllocateOp op);

  CodeBuilder builder;
  CodeBuilder::Variable top;
  Value end;
};

struct LowerStackPass
    : CoreFormPass<simt::impl::LowerStackPassBase<LowerStackPass>> {
  using CoreFormBase::CoreFormBase;
  LogicalResult transform() override;
};
} // namespace

Stack::Stack(func::FuncOp kernel, uint32_t size, uint32_t alignment)
    : builder(kernel), top(builder.createVariable(builder.getI32Type())) {
  builder.setInsertionPointAfterValue(top.getSlot());
  // The end is aligned, so that aligning the top never takes it past the end.
  int64_t bytes = llvm::alignTo(std::max(size, 1U), alignment);
  Value memory = memref::AllocaOp::create(
      builder, getVariableType(kernel.getContext(), Space::Local, bytes),
      builder.getI64IntegerAttr(alignment));
  Value base = AddressOfOp::create(builder, builder.getI32Type(), memory);
  top.set(base);
  end = builder.wrap(base) + bytes;
}

Value Stack::allocate(StackAllocateOp op) {
  int64_t alignment = op.getAlignment();
  Int address = (top.get() + (alignment - 1)) & -alignment;
  Int size = builder.wrap(op.getSize());
  builder.ifThen(size.ugt(builder.wrap(end) - address),
                 [&] { TrapOp::create(builder, Fault::StackOverflow); });
  top.set(address + size);
  return address;
}

void Stack::lower(Operation *op) {
  builder.expand(op, [&]() -> SmallVector<Value> {
    if (auto allocation = dyn_cast<StackAllocateOp>(op))
      return {allocate(allocation)};
    if (isa<StackSaveOp>(op))
      return {top.load()};
    top.set(cast<StackRestoreOp>(op).getState());
    return {};
  });
}

static LogicalResult lowerStack(func::FuncOp function, uint32_t stackSize) {
  SmallVector<Operation *> ops =
      collectBackwards<StackAllocateOp, StackSaveOp, StackRestoreOp>(function);
  if (ops.empty())
    return success();
  if (!getKernelAttr(function))
    return emitMissingPass(ops.back(), "--simt-inline-calls");
  uint32_t alignment = 1;
  for (auto allocation : function.getOps<StackAllocateOp>())
    alignment = std::max(alignment, allocation.getAlignment());
  Stack stack(function, stackSize, alignment);
  for (Operation *op : ops)
    stack.lower(op);
  return success();
}

LogicalResult LowerStackPass::transform() {
  if (TargetDescription::lookup(getOperation()).callStack)
    return unchanged();
  return lowerStack(getOperation(), stackSize);
}
