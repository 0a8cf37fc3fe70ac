//===- DeadCode.cpp - Dead code elimination in one sweep ------------------===//
//
// The sweep visits the blocks in post-order, and assumes that a block argument
// is dead until it reaches that block. If the argument then turns out to be
// live, everything that feeds it is marked live again. This also removes dead
// cycles, such as an unused loop counter.
//
//===----------------------------------------------------------------------===//

#include "PTX/Support/DeadCode.h"

#include "mlir/IR/Iterators.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;

static SuccessorOperands getIncoming(BlockOperand &edge) {
  return cast<BranchOpInterface>(edge.getOwner())
      .getSuccessorOperands(edge.getOperandNumber());
}

namespace {
class DeadCode {
public:
  explicit DeadCode(Region &body);
  void erase();

private:
  bool isUnused(Value value) const;
  void sweep(Block &block);
  void revive(BlockArgument argument);
  void eraseArguments(Block &block);

  Region &body;
  DenseSet<Operation *> deadOps;
  DenseSet<Value> deadArguments;
  /// For each branch, the block argument that each operand becomes, if any.
  DenseMap<Operation *, SmallVector<Value, 2>> destinations;
  /// Every op that has ever been in `deadOps`, in a stable order.
  SmallVector<Operation *> candidates;
};
} // namespace

DeadCode::DeadCode(Region &body) : body(body) {
  for (Block &block : llvm::drop_begin(body)) {
    if (block.args_empty())
      continue;
    deadArguments.insert_range(block.getArguments());
    for (BlockOperand &edge : block.getUses()) {
      SmallVector<Value, 2> &arguments = destinations[edge.getOwner()];
      arguments.resize(edge.getOwner()->getNumOperands());
      unsigned first =
          getIncoming(edge).getForwardedOperands().getBeginOperandIndex();
      llvm::copy(block.getArguments(), arguments.begin() + first);
    }
  }
  for (Block *block : llvm::post_order(&body))
    sweep(*block);
}

bool DeadCode::isUnused(Value value) const {
  return llvm::all_of(value.getUses(), [&](OpOperand &use) {
    if (use.getOwner()->getNumSuccessors() == 0)
      return deadOps.contains(use.getOwner());
    auto branch = destinations.find(use.getOwner());
    if (branch == destinations.end())
      return false;
    Value destination = branch->second[use.getOperandNumber()];
    return destination && deadArguments.contains(destination);
  });
}

void DeadCode::sweep(Block &block) {
  auto visit = [&](Operation *op) {
    if (op->getNumResults() == 0 || op->getNumRegions() != 0 ||
        !llvm::all_of(op->getResults(),
                      [&](Value result) { return isUnused(result); }) ||
        !wouldOpBeTriviallyDead(op))
      return;
    deadOps.insert(op);
    candidates.push_back(op);
  };
  // `Block::walk` would take the block's own ops forwards.
  for (Operation &op : llvm::reverse(block))
    op.walk<WalkOrder::PostOrder, ReverseIterator>(visit);
  for (BlockArgument argument : block.getArguments())
    if (deadArguments.contains(argument) && !isUnused(argument))
      revive(argument);
}

void DeadCode::revive(BlockArgument argument) {
  SmallVector<Value> worklist = {argument};
  while (!worklist.empty()) {
    Value value = worklist.pop_back_val();
    if (Operation *op = value.getDefiningOp()) {
      if (deadOps.erase(op))
        llvm::append_range(worklist, op->getOperands());
    } else if (deadArguments.erase(value)) {
      unsigned index = cast<BlockArgument>(value).getArgNumber();
      for (BlockOperand &edge : value.getParentBlock()->getUses())
        worklist.push_back(getIncoming(edge)[index]);
    }
  }
}

void DeadCode::eraseArguments(Block &block) {
  BitVector isDead(block.getNumArguments());
  for (BlockArgument argument : block.getArguments()) {
    if (!deadArguments.contains(argument))
      continue;
    isDead.set(argument.getArgNumber());
    argument.dropAllUses();
  }
  if (isDead.any())
    ptx::eraseBlockArguments(block, isDead);
}

void DeadCode::erase() {
  llvm::erase_if(candidates,
                 [&](Operation *op) { return !deadOps.contains(op); });
  for (Operation *op : candidates)
    op->dropAllReferences();
  for (Block &block : body)
    eraseArguments(block);
  for (Operation *op : candidates)
    op->erase();
}

void ptx::eraseBlockArguments(Block &block, const BitVector &erased) {
  for (BlockOperand &edge : block.getUses()) {
    MutableOperandRange operands =
        getIncoming(edge).getMutableForwardedOperands();
    SmallVector<Value> kept;
    for (auto [index, operand] : llvm::enumerate(operands))
      if (!erased[index])
        kept.push_back(operand.get());
    operands.assign(kept);
  }
  block.eraseArguments(erased);
}

void ptx::eraseDeadCode(Region &body) { DeadCode(body).erase(); }
