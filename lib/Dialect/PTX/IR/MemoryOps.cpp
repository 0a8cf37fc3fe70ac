//===- MemoryOps.cpp - Loads, stores and atomics --------------------------===//

#include "PTX/Dialect/PTX/IR/MemoryOps.h"

#include "Families.h"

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

void LdOp::getEffects(Effects &effects) {
  effects.emplace_back(MemoryEffects::Read::get());
  if (isOrdered(getOrder()) || getCacheOperator() == CacheOperator::Cv)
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
