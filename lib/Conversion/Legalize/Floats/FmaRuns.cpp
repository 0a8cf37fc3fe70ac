//===- FmaRuns.cpp - One guard for many fmas ------------------------------===//
//
// A sum of multiples of the least normal number rounds to another multiple. So
// an addend that an fma of the run has made needs no check, and nor does a
// factor that has had one: a matrix product checks its inputs alone.
//
//===----------------------------------------------------------------------===//

#include "FmaRuns.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::simt;
using ptx::Int;

/// With fewer, a branch for each is cheaper than a second copy of the code.
static constexpr unsigned kMinFmas = 8;

Int simt::isTooFine(const ptx::FloatBits &operand, bool isFactor) {
  const ptx::FloatFormat &format = operand.format;
  int lastBit = isFactor ? format.minExponent / 2 : format.minExponent;
  return operand.isNonzeroBelow(lastBit + format.fractionBits);
}

namespace {
/// Consecutive ops, from one guarded fma to another, that can run twice.
struct Run {
  SmallVector<Operation *> ops;
  DenseSet<Operation *> fmas;
};
} // namespace

/// `uncertain` holds the values that the fast copy may get wrong, which must
/// not become addresses.
static bool canRunTwice(Operation &op, const DenseSet<Value> &uncertain) {
  if (auto load = dyn_cast<LoadOp>(op))
    return !load.getScope() && !uncertain.contains(load.getAddress());
  return isMemoryEffectFree(&op) && op.getNumRegions() == 0 &&
         !op.hasTrait<OpTrait::IsTerminator>();
}

static void findRuns(Block &block, function_ref<bool(FmaOp)> needsGuard,
                     SmallVectorImpl<Run> &runs) {
  Run run;
  DenseSet<Value> uncertain;
  for (Operation &op : block) {
    if (!canRunTwice(op, uncertain)) {
      if (run.fmas.size() >= kMinFmas) {
        while (!run.fmas.contains(run.ops.back()))
          run.ops.pop_back();
        runs.push_back(std::move(run));
      }
      run = Run();
      uncertain.clear();
      continue;
    }
    auto fma = dyn_cast<FmaOp>(op);
    if (fma && needsGuard(fma))
      run.fmas.insert(fma);
    if (run.fmas.empty())
      continue;
    run.ops.push_back(&op);
    if (run.fmas.contains(&op) ||
        llvm::any_of(op.getOperands(),
                     [&](Value value) { return uncertain.contains(value); }))
      uncertain.insert_range(op.getResults());
  }
}

/// Builds the fast copy, and returns whether its results are in doubt.
static Value buildFastCopy(ImplicitLocOpBuilder &builder, const Run &run,
                           IRMapping &copies) {
  Int isDoubtful(builder, 1, 0);
  DenseSet<Value> goodFactors, goodAddends;
  for (Operation *op : run.ops) {
    if (!run.fmas.contains(op)) {
      builder.clone(*op, copies);
      continue;
    }
    builder.setLoc(op->getLoc());
    SmallVector<Value, 3> operands;
    for (auto [index, original] : llvm::enumerate(op->getOperands())) {
      Value operand = operands.emplace_back(copies.lookupOrDefault(original));
      bool isFactor = index < 2;
      if ((isFactor ? goodFactors : goodAddends).insert(operand).second)
        isDoubtful = isDoubtful | isTooFine({builder, operand}, isFactor);
    }
    Value result =
        math::FmaOp::create(builder, operands[0], operands[1], operands[2]);
    goodAddends.insert(result);
    copies.map(op->getResult(0), result);
  }
  return isDoubtful;
}

static void speculate(const Run &run) {
  Block *fast = run.ops.front()->getBlock();
  Block *after = fast->splitBlock(run.ops.back()->getNextNode());
  Block *slow = fast->splitBlock(run.ops.front());
  auto builder = ImplicitLocOpBuilder::atBlockEnd(run.ops[0]->getLoc(), fast);
  IRMapping copies;
  Value isDoubtful = buildFastCopy(builder, run, copies);

  SmallVector<Value> fastResults, slowResults;
  auto isLater = [&](OpOperand &use) {
    return use.getOwner()->getBlock() != slow;
  };
  for (Operation *op : run.ops) {
    for (Value result : op->getResults()) {
      if (llvm::none_of(result.getUses(), isLater))
        continue;
      result.replaceUsesWithIf(
          after->addArgument(result.getType(), result.getLoc()), isLater);
      fastResults.push_back(copies.lookup(result));
      slowResults.push_back(result);
    }
  }
  cf::CondBranchOp::create(builder, isDoubtful, slow, ValueRange(), after,
                           fastResults);
  builder.setInsertionPointToEnd(slow);
  cf::BranchOp::create(builder, after, slowResults);
}

void simt::speculateFmaRuns(Region &body,
                            function_ref<bool(FmaOp)> needsGuard) {
  SmallVector<Run> runs;
  for (Block &block : body)
    findRuns(block, needsGuard, runs);
  // From the end, so that each split moves only a few ops.
  for (const Run &run : llvm::reverse(runs))
    speculate(run);
}
