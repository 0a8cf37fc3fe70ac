//===- SyncOps.cpp - Barriers, fences and warps ---------------------------===//

#include "PTX/Dialect/PTX/IR/SyncOps.h"

#include "Families.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/SyncOps.cpp.inc"

void ptx::registerSyncOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/SyncOps.cpp.inc"
      >(dialect);
}

/// Checks whichever of a barrier's operands are constants.
static LogicalResult verifyBarrier(Operation *op, Value barrier, Value count) {
  constexpr unsigned numBarriers = 16, warpSize = 32;
  APInt value;
  if (matchPattern(barrier, m_ConstantInt(&value)) && value.uge(numBarriers))
    return op->emitError("a barrier's number must be from 0 to 15");
  if (count && matchPattern(count, m_ConstantInt(&value)) &&
      value.urem(warpSize))
    return op->emitError("a barrier's thread count must be a multiple of 32");
  return success();
}

LogicalResult BarSyncOp::verify() {
  return verifyBarrier(*this, getBarrier(), getCount());
}

LogicalResult BarArriveOp::verify() {
  return verifyBarrier(*this, getBarrier(), getCount());
}

LogicalResult BarRedOp::verify() {
  return verifyBarrier(*this, getBarrier(), getCount());
}
