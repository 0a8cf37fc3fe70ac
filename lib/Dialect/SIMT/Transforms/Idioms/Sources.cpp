//===- Sources.cpp - Where the bits of an operand come from ---------------===//

#include "Sources.h"

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace mlir;
using namespace mlir::simt;

bool simt::onlyMovesBits(Operation *op) {
  return isa<LoadOp, ShuffleOp, arith::BitcastOp, arith::SelectOp,
             memref::LoadOp, vector::BitCastOp, vector::BroadcastOp,
             vector::ExtractOp, vector::FromElementsOp, vector::InsertOp,
             vector::ShuffleOp, vector::ToElementsOp>(op);
}

SmallVector<OpOperand *> simt::getIncoming(BlockArgument argument) {
  SmallVector<OpOperand *> incoming;
  for (BlockOperand &edge : argument.getOwner()->getUses())
    if (auto branch = dyn_cast<BranchOpInterface>(edge.getOwner()))
      incoming.push_back(
          &branch.getSuccessorOperands(edge.getOperandNumber())
               .getMutableForwardedOperands()[argument.getArgNumber()]);
  return incoming;
}

namespace {
/// The stored values that no load has yet been taken to read.
class Stores {
public:
  explicit Stores(func::FuncOp kernel) {
    for (Operation &op : kernel.getOps()) {
      if (auto store = dyn_cast<StoreOp>(op))
        bySpace[store.getSpace()].push_back(&store.getValueMutable());
      else if (auto store = dyn_cast<memref::StoreOp>(op))
        bySlot[store.getMemRef()].push_back(&store.getValueMutable());
    }
  }

  SmallVector<OpOperand *> take(LoadOp load) {
    if (load.getInvariant())
      return {};
    return std::exchange(bySpace[load.getSpace()], {});
  }
  SmallVector<OpOperand *> take(memref::LoadOp load) {
    return std::exchange(bySlot[load.getMemRef()], {});
  }

private:
  DenseMap<Space, SmallVector<OpOperand *>> bySpace;
  DenseMap<Value, SmallVector<OpOperand *>> bySlot;
};
} // namespace

/// The uses whose bits `value` may hold.
static SmallVector<OpOperand *> stepBack(Value value, Stores &stores) {
  Operation *op = value.getDefiningOp();
  if (!op)
    return getIncoming(cast<BlockArgument>(value));
  if (!onlyMovesBits(op))
    return {};
  if (auto load = dyn_cast<LoadOp>(op))
    return stores.take(load);
  if (auto load = dyn_cast<memref::LoadOp>(op))
    return stores.take(load);
  if (auto shuffle = dyn_cast<ShuffleOp>(op))
    return {&shuffle.getValueMutable()};
  SmallVector<OpOperand *> moved;
  for (OpOperand &operand : op->getOpOperands())
    if (Type type = operand.get().getType();
        !type.isIndex() && !type.isInteger(1))
      moved.push_back(&operand);
  return moved;
}

SmallVector<OpOperand *>
simt::findSources(func::FuncOp kernel, ArrayRef<OpOperand *> uses,
                  function_ref<bool(OpOperand &)> isWanted) {
  if (uses.empty())
    return {};
  Stores stores(kernel);
  SmallVector<OpOperand *> pending(uses), found;
  DenseSet<Value> visited;
  while (!pending.empty()) {
    OpOperand *use = pending.pop_back_val();
    Value value = use->get();
    if (isa<OpResult>(value) && isWanted(*use))
      found.push_back(use);
    else if (visited.insert(value).second)
      pending.append(stepBack(value, stores));
  }
  return found;
}
