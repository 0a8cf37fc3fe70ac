//===- Uniformity.cpp - Which values the threads agree on -----------------===//

#include "PTX/Dialect/SIMT/Analysis/Uniformity.h"

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;
using namespace mlir::simt;

MLIR_DEFINE_EXPLICIT_TYPE_ID(mlir::simt::Uniformity)

Uniformity::Uniformity(Operation *function, AnalysisManager &analyses)
    : graph(analyses.getAnalysis<LoopNest>()) {
  Region &body = function->getRegion(0);
  if (body.empty())
    return;
  KernelAttr kernel = getKernelAttr(function);
  DenseI32ArrayAttr blockSize = kernel ? kernel.getBlockSize() : nullptr;

  SmallVector<Block *> branches;
  auto transfer = [&](Operation *op) {
    if (op->getNumSuccessors() > 1)
      branches.push_back(op->getBlock());
    for (OpResult result : op->getResults())
      solver.raise(
          result, Variation::infer(result, blockSize,
                                   [&](Value value) { return lookup(value); }));
  };
  solver.sweep(body, transfer, [](Value argument) {
    return Variation::getUnknown(argument.getType());
  });

  // Values make branches diverge, and branches make further values differ.
  Divergence inWarp(graph), inBlock(graph);
  auto follow = [&](Block *block, Divergence &divergence, ThreadGroup group) {
    if (hasUniformBranch(block, group))
      return;
    divergence.addBranch(block, [&](Value value) {
      solver.raise(value,
                   {lookup(value).getKnownBits(),
                    group == ThreadGroup::Warp ? Variation::kEveryBit : 0,
                    /*inBlock=*/true});
    });
  };
  do {
    for (Block *block : std::exchange(branches, {})) {
      follow(block, inWarp, ThreadGroup::Warp);
      follow(block, inBlock, ThreadGroup::Block);
    }
    solver.propagate([&](OpOperand &use) { transfer(use.getOwner()); });
  } while (!branches.empty());
}

Variation Uniformity::lookup(Value value) const {
  const Variation *variation = solver.find(value);
  return variation ? *variation : Variation::getUnknown(value.getType());
}

bool Uniformity::hasUniformBranch(Block *block, ThreadGroup group) const {
  Operation *branch = &block->back();
  return branch->getNumSuccessors() < 2 ||
         (isa<cf::CondBranchOp, cf::SwitchOp>(branch) &&
          isUniform(branch->getOperand(0), group));
}
