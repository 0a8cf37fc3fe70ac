//===- SparseSolver.cpp - Carry facts from definitions to uses ------------===//

#include "PTX/Support/SparseSolver.h"

using namespace mlir;

Value ptx::getPassedValue(BlockOperand &edge, BlockArgument argument) {
  auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
  if (!branch)
    return {};
  return branch.getSuccessorOperands(
      edge.getOperandNumber())[argument.getArgNumber()];
}

SmallVector<Value, 2> ptx::getIncomingValues(BlockArgument argument) {
  SmallVector<Value, 2> values;
  for (BlockOperand &edge : argument.getOwner()->getUses()) {
    values.push_back(getPassedValue(edge, argument));
    if (!values.back())
      return {};
  }
  return values;
}
