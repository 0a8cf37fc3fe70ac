//===- Speculation.cpp - One guard for many float ops ---------------------===//
//
// A run is some guarded ops of a block, and the pure ops that connect them.
// Whatever does not depend on them, such as a load, stays in place and runs
// once. A run ends before anything with an effect can see one of its results.
//
//   fast copy; if (a value is tiny or zero) { if (it is not zero) originals }
//
// A run with many results, which would double the registers, checks first if it
// can. What a check shows is assumed for the rest of the block, so after a run
// has failed, the later ones take their slow paths too.
//
//===----------------------------------------------------------------------===//

#include "Speculation.h"

#include "Versions.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::simt;

/// A run's inputs stay in registers until its checks.
constexpr unsigned kMaxInputs = 20;
/// One that checks first only holds up those that are new since the last run.
constexpr unsigned kMaxNewInputs = 16;
/// With more results than this, checking first is worth a second branch.
constexpr unsigned kMaxLateResults = 8;
/// Copying more ops than this to save a branch is not worth the code.
constexpr unsigned kMaxGap = 64;
/// How far back a check may move from the value that needs it.
constexpr unsigned kMaxDepth = 5;

namespace {
struct Run {
  SmallVector<Operation *> ops;
  /// The grain that each checked value needs.
  llvm::MapVector<Value, int> checks;
  std::unique_ptr<Block> fast;
  IRMapping copies;
  /// Whether each op of the fast copy doubts its own result.
  SmallVector<Value> doubts;
  bool canCheckFirst = true;

  /// The checks of values from this block and from others.
  Needs local, outer;
  /// Its first argument tells whether the slow path was taken.
  Block *join = nullptr;
};

class Speculator {
public:
  Speculator(Block &block, const FloatContext &context)
      : block(block), context(context), assumed(&context.ranges) {}

  void findRuns();
  void addBranches();

private:
  FloatTarget getTarget(Operation *op) const {
    return {op, context.target, context.flushSubnormals};
  }
  bool isLocal(Value value) const { return value.getParentBlock() == &block; }
  bool isFreshInput(Value value) const;
  bool isNew(Value value) const;
  bool needsGuard(Operation *op) const;
  bool canJoinRun(Operation *op) const;
  bool usesRun(Operation *op) const;

  bool hasRoomFor(Operation *op) const;
  void add(Operation *op, bool isGuarded);
  void endRun();
  double chooseChecks(const Need &need, unsigned depth, Needs &checks) const;
  void secure(Operation *op);
  void emitFastCopy();
  void branch(Run &run, bool isFirst);

  Block &block;
  const FloatContext &context;
  /// What holds if no check has failed.
  RangeAnalysis assumed;
  SmallVector<Run, 0> runs;

  Run run;
  DenseSet<Value> inputs, results;
  unsigned numNewInputs = 0;
  /// The values that an earlier run has used or made.
  DenseSet<Value> old;
  /// The ops of `run` since its last guarded one.
  unsigned gap = 0;
};
} // namespace

//===----------------------------------------------------------------------===//
// Checks
//===----------------------------------------------------------------------===//

/// Chooses the cheapest values whose checks meet `need`, and returns the cost.
double Speculator::chooseChecks(const Need &need, unsigned depth,
                                Needs &checks) const {
  if (isa<VectorType>(need.value.getType()) ||
      need.value.getType().isInteger(64) ||
      (depth > 0 && need.grain > kMaxCheckedGrain))
    return HUGE_VAL;
  // The uses of a value share its check, and the driver may hoist that of a
  // value from another block out of a loop.
  double cost = 0;
  if (!run.checks.contains(need.value)) {
    constexpr unsigned kMaxUses = 8;
    unsigned uses = 1;
    while (uses < kMaxUses &&
           !llvm::hasNItemsOrLess(need.value.getUses(), uses))
      ++uses;
    cost = (isLocal(need.value) ? 1 : 0.25) / uses;
  }

  std::optional<Needs> sources;
  if (cost > 0 && depth < kMaxDepth && isLocal(need.value) &&
      isa<OpResult>(need.value))
    sources = assumed.passOn(need);
  if (sources) {
    Needs earlier;
    double total = 0;
    for (const Need &source : *sources)
      total += chooseChecks(source, depth + 1, earlier);
    if (total < cost) {
      checks.append(earlier);
      return total;
    }
  }
  checks.push_back(need);
  return cost;
}

/// Adds the checks after which flushing cannot affect `op`.
void Speculator::secure(Operation *op) {
  for (const Need &need :
       assumed.getNeeds(RoundedOp::match(op)->kind, op->getOperands())) {
    if (assumed.holds(need))
      continue;
    Needs checks;
    chooseChecks(need, /*depth=*/0, checks);
    for (const Need &check : checks) {
      int &grain =
          run.checks.try_emplace(check.value, check.grain).first->second;
      grain = std::max(grain, check.grain);
      run.canCheckFirst &= !results.contains(check.value);
      assumed.assume(check);
    }
    assumed.assume(need);
  }
}

//===----------------------------------------------------------------------===//
// Runs
//===----------------------------------------------------------------------===//

bool Speculator::needsGuard(Operation *op) const {
  std::optional<RoundedOp> rounded = RoundedOp::match(op);
  if (!rounded || op->getDiscardableAttr(kDoubted))
    return false;
  FloatTarget target = getTarget(op);
  if (target.onlyLacksSubnormals(op))
    return !context.ranges.getNeeds(rounded->kind, op->getOperands()).empty();
  Type type = op->getResult(0).getType();
  return !isPolynomial(rounded->kind) && target.hasFma(type) &&
         rounded->modifiers.rounding == Rounding::Nearest &&
         (!target.isExact(rounded->kind, type) || target.gainsByAttempt(op));
}

/// Whether `op` may run on wrong operands, and will seldom fail the run.
bool Speculator::canJoinRun(Operation *op) const {
  if (op->getDiscardableAttr(kDoubted))
    return false;
  if (std::optional<RoundedOp> rounded = RoundedOp::match(op);
      rounded && rounded->modifiers.rounding != Rounding::Nearest)
    return rounded->kind == Arithmetic::Fma &&
           context.ranges.staysInBinade(op->getOperands());
  return op->getNumRegions() == 0 && op->getNumResults() > 0 && isPure(op);
}

bool Speculator::usesRun(Operation *op) const {
  return op->getNumRegions() != 0 ||
         llvm::any_of(op->getOperands(),
                      [&](Value value) { return results.contains(value); });
}

bool Speculator::isFreshInput(Value value) const {
  return !results.contains(value) && !inputs.contains(value) &&
         !value.getDefiningOp<arith::ConstantOp>();
}

bool Speculator::isNew(Value value) const {
  return isLocal(value) && isa<OpResult>(value) && !old.contains(value);
}

/// Whether the guarded `op` would keep the run within its registers.
bool Speculator::hasRoomFor(Operation *op) const {
  auto added = llvm::make_filter_range(
      op->getOperands(), [&](Value value) { return isFreshInput(value); });
  if (inputs.size() + llvm::range_size(added) <= kMaxInputs)
    return true;
  auto needsResult = [&](const Need &need) {
    return results.contains(need.value);
  };
  return run.canCheckFirst && getTarget(op).onlyLacksSubnormals(op) &&
         llvm::none_of(
             assumed.getNeeds(RoundedOp::match(op)->kind, op->getOperands()),
             needsResult) &&
         numNewInputs + llvm::count_if(
                            added, [&](Value value) { return isNew(value); }) <=
             kMaxNewInputs;
}

void Speculator::add(Operation *op, bool isGuarded) {
  run.ops.push_back(op);
  gap = isGuarded ? 0 : gap + 1;
  for (Value operand : op->getOperands()) {
    if (isFreshInput(operand)) {
      inputs.insert(operand);
      numNewInputs += isNew(operand);
    }
  }
  results.insert_range(op->getResults());
  if (isGuarded && getTarget(op).onlyLacksSubnormals(op))
    secure(op);
  else if (isGuarded)
    run.canCheckFirst = false;
}

void Speculator::emitFastCopy() {
  FloatContext hopeful{context.target, context.library, assumed,
                       context.flushSubnormals};
  run.fast = std::make_unique<Block>();
  OpBuilder builder(run.ops.front()->getContext());
  builder.setInsertionPointToEnd(run.fast.get());
  for (Operation *op : run.ops) {
    Operation *copy = builder.clone(*op, run.copies);
    if (Value legal = FloatEmitter(copy, hopeful).speculate(run.doubts)) {
      run.copies.map(op->getResult(0), legal);
      copy->erase();
    }
    assumed.copy(op->getResult(0), run.copies.lookup(op->getResult(0)));
  }
  for (auto [value, grain] : run.checks)
    (isLocal(value) ? run.local : run.outer)
        .push_back({run.copies.lookupOrDefault(value), grain});
}

void Speculator::endRun() {
  run.ops.pop_back_n(std::exchange(gap, 0));
  // Alone, the device's own division is as fast, and needs no slow path.
  if (run.ops.size() > 1 ||
      (run.ops.size() == 1 &&
       !getTarget(run.ops[0]).gainsByAttempt(run.ops[0]))) {
    emitFastCopy();
    runs.push_back(std::move(run));
  }
  run = Run();
  old.insert_range(inputs);
  old.insert_range(results);
  inputs.clear();
  results.clear();
  numNewInputs = 0;
}

void Speculator::findRuns() {
  for (Operation &op : block) {
    bool isGuarded = needsGuard(&op);
    if (run.ops.empty() && runs.empty() && !isGuarded)
      continue;
    if (isGuarded ? !hasRoomFor(&op)
                  : !run.ops.empty() && usesRun(&op) &&
                        (gap == kMaxGap || !canJoinRun(&op)))
      endRun();
    if (isGuarded || (!run.ops.empty() && usesRun(&op)))
      add(&op, isGuarded);
    assumed.update(&op);
  }
  endRun();
}

//===----------------------------------------------------------------------===//
// Branches
//===----------------------------------------------------------------------===//

void Speculator::branch(Run &run, bool isFirst) {
  Block *head = run.ops.back()->getBlock();
  ImplicitLocOpBuilder builder(run.ops.back()->getLoc(), run.ops.back());
  Block *slow = builder.createBlock(run.join);
  for (Operation *op : run.ops)
    op->moveBefore(slow, slow->end());
  Results merged = joinResults(slow, run.copies, run.join);
  for (auto [result, argument] :
       llvm::zip_equal(merged.slow, run.join->getArguments().drop_front()))
    context.ranges.copy(result, argument);
  bool checksFirst = run.canCheckFirst && run.doubts.empty() &&
                     merged.fast.size() > kMaxLateResults;
  merged.slow.insert(merged.slow.begin(), Int(builder, 1, 1));
  cf::BranchOp::create(builder, run.join, merged.slow);

  Block *fast = checksFirst ? builder.createBlock(run.join) : head;
  fast->getOperations().splice(fast->end(), run.fast->getOperations());
  builder.setInsertionPointToEnd(fast);
  merged.fast.insert(merged.fast.begin(), Int(builder, 1, 0));
  if (checksFirst)
    cf::BranchOp::create(builder, run.join, merged.fast);
  auto branchUnless = [&](const Int &condition, Block *rare) {
    if (checksFirst)
      branchRarely(builder, condition, rare, fast);
    else
      branchRarely(builder, condition, rare, run.join, merged.fast);
  };

  // Zero is harmless, but telling it from a tiny number takes a second
  // instruction. That is left to a rare block, unless it can be hoisted.
  builder.setInsertionPointToEnd(head);
  Int none(builder, 1, 0), outerFails = none, isDoubtful = none;
  for (const Need &need : run.outer)
    outerFails = outerFails | mayFail(builder, need);
  for (Value doubt : run.doubts)
    isDoubtful = isDoubtful | Int(builder, doubt);
  if (!isFirst)
    isDoubtful = isDoubtful | Int(builder, head->getArgument(0));
  if (!run.local.empty()) {
    Int isAnySuspect = isDoubtful;
    for (auto [index, need] : llvm::enumerate(run.local))
      isAnySuspect = isAnySuspect |
                     isSuspect(builder, need, index == 0 ? outerFails : none);
    Block *second = builder.createBlock(slow);
    builder.setInsertionPointToEnd(head);
    branchUnless(isAnySuspect, second);
    builder.setInsertionPointToEnd(second);
    for (const Need &need : run.local)
      isDoubtful = isDoubtful | mayFail(builder, need);
  }
  branchUnless(isDoubtful | outerFails, slow);
}

void Speculator::addBranches() {
  // From the end, so that each split moves only a few ops.
  for (Run &run : llvm::reverse(runs)) {
    Operation *last = run.ops.back();
    run.join = block.splitBlock(last->getNextNode());
    run.join->addArgument(IntegerType::get(last->getContext(), 1),
                          last->getLoc());
    for (Operation *op : run.ops)
      if (run.ops.size() == 1 || getTarget(op).onlyLacksSubnormals(op))
        op->setDiscardableAttr(kDoubted, UnitAttr::get(op->getContext()));
  }
  // A run's checks must exist before the values in them are merged.
  for (Run &run : llvm::reverse(runs))
    branch(run, &run == &runs.front());
}

void simt::speculate(Block &block, const FloatContext &context) {
  Speculator speculator(block, context);
  speculator.findRuns();
  speculator.addBranches();
}
