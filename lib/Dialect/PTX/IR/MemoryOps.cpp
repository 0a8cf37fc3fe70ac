//===- MemoryOps.cpp - Loads, stores and atomics --------------------------===//

#include "PTX/Dialect/PTX/IR/MemoryOps.h"

#include "Families.h"
#include "PTX/Dialect/PTX/IR/ControlOps.h"
#include "PTX/Dialect/PTX/IR/ModuleOps.h"
#include "PTX/Dialect/PTX/IR/ValueOps.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/MemoryOps.cpp.inc"

void ptx::registerMemoryOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/MemoryOps.cpp.inc"
      >(dialect);
}

using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;

/// An access that other threads can observe or wait for counts as both a read
/// and a write, so that it is never merged, moved or dropped.
static bool isOrdered(std::optional<MemoryOrder> order) {
  return order && order != MemoryOrder::Weak;
}

/// Whether a pragma lets `load` skip some bytes. Such a load stands in for no
/// other, and without it the pragma would apply to the next one.
static bool isPartial(LdOp load) {
  Operation *op = isa_and_present<GuardOp>(load->getParentOp())
                      ? load->getParentOp()
                      : load.getOperation();
  do
    op = op->getPrevNode();
  while (op && (isa<ReadOp>(op) ||
                op->hasTrait<OpTrait::AlwaysSpeculatableImplTrait>()));
  auto pragma = dyn_cast_if_present<PragmaOp>(op);
  return pragma && pragma.getText().contains("used_bytes_mask");
}

/// Whether nothing writes what `load` reads while the kernel runs.
static bool readsConstant(LdOp load) {
  auto argument = dyn_cast<BlockArgument>(load.getAddress());
  if (load.getSpace() != StateSpace::Param || !argument)
    return load.getSpace() == StateSpace::Const;
  auto function =
      dyn_cast_if_present<FuncOp>(argument.getOwner()->getParentOp());
  return function && function.getKernel() &&
         argument.getOwner()->isEntryBlock();
}

void LdOp::getEffects(Effects &effects) {
  bool isPinned = isOrdered(getOrder()) ||
                  getCacheOperator() == CacheOperator::Cv || isPartial(*this);
  if (isPinned || !readsConstant(*this))
    effects.emplace_back(MemoryEffects::Read::get());
  if (isPinned)
    effects.emplace_back(MemoryEffects::Write::get());
}

void StOp::getEffects(Effects &effects) {
  effects.emplace_back(MemoryEffects::Write::get());
  if (isOrdered(getOrder()))
    effects.emplace_back(MemoryEffects::Read::get());
}

LogicalResult AllocaOp::verify() {
  if (!llvm::isPowerOf2_64(getAlignment().value_or(1)))
    return emitError("the alignment of 'alloca' must be a power of two");
  return success();
}
