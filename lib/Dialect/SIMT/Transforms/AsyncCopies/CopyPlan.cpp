//===- CopyPlan.cpp - Turn planned copies into loads and stores -----------===//
//
// A copy becomes a load and a store, with as much work as possible in between
// to hide the load's latency. From the load to the store the copy is pending:
// its data is in variables, and a flag of its batch says that they hold data.
//
//===----------------------------------------------------------------------===//

#include "CopyPlan.h"

#include "Copies.h"
#include "Transfer.h"
#include "Utils/PassDetail.h"

using namespace mlir;
using namespace mlir::simt;

void simt::carryOut(func::FuncOp function, CopyPlan plan) {
  CodeBuilder builder(function);
  std::vector<Transfer> transfers;
  DenseMap<Operation *, std::pair<unsigned, unsigned>> starts;
  for (auto [number, batch] : llvm::enumerate(plan.batches)) {
    builder.setInsertionPointToStart(&function.front());
    transfers.emplace_back(builder, batch.copies);
    for (auto [index, copy] : llvm::enumerate(batch.copies))
      starts[copy] = {number, index};
  }
  for (auto &[edge, numbers] : plan.onEdges)
    plan.beforeOps[splitEdge(builder, *edge)] = numbers;

  // Mark each point of completion with an op, so that all can be expanded in
  // one backward pass over each block.
  DenseMap<Operation *, ArrayRef<unsigned>> completions;
  for (auto &[op, numbers] : plan.beforeOps) {
    builder.setInsertionPoint(op);
    completions[AwaitCopiesOp::create(builder, op->getLoc(), IntegerAttr())] =
        numbers;
  }

  for (Operation *op : collectBackwards<AsyncCopyOp, AwaitCopiesOp>(function)) {
    if (!starts.contains(op) && !completions.contains(op))
      continue;
    builder.expand(op, [&] {
      if (auto copy = dyn_cast<AsyncCopyOp>(op)) {
        auto [number, index] = starts.at(op);
        transfers[number].start(index, copy);
      }
      for (unsigned number : completions.lookup(op))
        transfers[number].complete();
      return SmallVector<Value>();
    });
  }
}
