//===- WatchSharedFloats.cpp - Check floats as they are shared ------------===//
//
// A tile is stored once and loaded many times, so it is cheapest to check as it
// is stored. A word in shared memory, the alarm, is set once a check fails, and
// never cleared. It is set before the storing thread next synchronises, so a
// thread that may read the number also sees the alarm.
//
//===----------------------------------------------------------------------===//

#include "Floats/FloatTarget.h"
#include "Floats/Versions.h"
#include "PTX/Dialect/SIMT/Analysis/CoreForm.h"
#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "Utils/Accesses.h"
#include "Utils/Scratch.h"
#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Threading.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::simt {
#define GEN_PASS_DEF_WATCHSHAREDFLOATSPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

/// With fewer ops to relieve, reading the alarm saves nothing.
constexpr unsigned kMinRelieved = 4;

namespace {
/// Consecutive ops that get a second version, for a quiet alarm.
struct Span {
  /// The alarm may be read before this op, which hides its latency.
  Operation *start;
  SmallVector<Operation *> relieved;
  /// The last op that the alarm helps.
  Operation *last = nullptr;
  /// What the quiet alarm tells of the operands of the other guarded ops.
  Needs known;
};

/// Checks that must have set the alarm before an op.
struct Watch {
  Operation *deadline;
  Needs needs;
};

class Watcher {
public:
  Watcher(func::FuncOp kernel, const TargetDescription &target)
      : kernel(kernel), target(target) {}

  /// Returns whether an alarm would pay.
  bool plan();
  void rewrite(SymbolTable &symbols);

  func::FuncOp kernel;

private:
  void findAssumptions();
  void planBlock(Block &block);
  void addGuarded(Operation *op, Span &span) const;

  const TargetDescription &target;
  /// The ops that would need a guard.
  llvm::SetVector<Operation *> guarded;
  /// What always holds, and what holds while the alarm is quiet.
  RangeAnalysis certain{/*flushSubnormals=*/false};
  RangeAnalysis quiet{&certain};
  /// The grains that shared memory and some other values are checked for.
  std::optional<int> sharedGrain;
  DenseMap<Value, int> watched;
  SmallVector<Span> spans;
  SmallVector<Watch> watches;
};
} // namespace

//===----------------------------------------------------------------------===//
// Planning
//===----------------------------------------------------------------------===//

static bool holdsWords(Value value) {
  Type element = getElementTypeOrSelf(value);
  return element.isF32() || element.isInteger(32) || element.isInteger(64);
}

/// Small integers look like subnormals, and would always set the alarm.
static bool isIndex(Value value) {
  return isa_and_nonnull<arith::AddIOp, arith::IndexCastUIOp, arith::MulIOp,
                         arith::SubIOp>(value.getDefiningOp());
}

/// Whether `op` leaves shared memory alone, or stores words that can be
/// checked.
static bool canWatch(Operation *op) {
  bool result =
      isMemoryEffectFree(op) || op->hasTrait<OpTrait::IsTerminator>() ||
      isa<memref::AllocaOp, ActiveMaskOp, BallotOp, BarrierOp, FenceOp,
          LoadFactorOp, MmaOp, NamedBarrierOp, ShuffleOp, WarpBarrierOp>(op);
  visitAccess(op, [&](auto access) {
    Space space = access.getSpace();
    result = space != Space::Shared && space != Space::Generic;
    if (auto store = dyn_cast<StoreOp>(op); store && space == Space::Shared)
      result = holdsWords(store.getValue()) && !isIndex(store.getValue());
  });
  return result || isa<LoadOp>(op);
}

/// Follows the needs of the guarded ops back to loads of shared memory, and to
/// values from outside their loops.
void Watcher::findAssumptions() {
  DominanceInfo dominance;
  std::optional<CFGLoopInfo> loops;
  if (!kernel.getBody().hasOneBlock())
    loops.emplace(dominance.getDomTree(&kernel.getBody()));
  auto getDepth = [&](Block *block) {
    return loops ? loops->getLoopDepth(block) : 0;
  };

  SmallVector<std::pair<Need, unsigned>> worklist;
  for (Operation *op : guarded)
    for (const Need &need :
         certain.getNeeds(RoundedOp::match(op)->kind, op->getOperands()))
      worklist.emplace_back(need, getDepth(op->getBlock()));

  DenseMap<Value, int> asked;
  SmallVector<Value> loaded;
  while (!worklist.empty()) {
    auto [need, depth] = worklist.pop_back_val();
    auto [before, isNew] = asked.try_emplace(need.value, need.grain);
    if (need.grain > kMaxCheckedGrain || !holdsWords(need.value) ||
        (!isNew && before->second >= need.grain))
      continue;
    before->second = need.grain;

    auto load = need.value.getDefiningOp<LoadOp>();
    if (load && load.getSpace() == Space::Shared && !load.getScope()) {
      sharedGrain = std::max(sharedGrain.value_or(need.grain), need.grain);
      loaded.push_back(load);
    } else if (isa<OpResult>(need.value) &&
               (getDepth(need.value.getParentBlock()) < depth ||
                (load && load.getSpace() == Space::Param))) {
      watched[need.value] = need.grain;
    } else if (std::optional<Needs> sources = certain.passOn(need)) {
      for (const Need &source : *sources)
        worklist.emplace_back(source, depth);
    }
  }

  for (Value value : loaded)
    quiet.assume({value, *sharedGrain});
  for (auto [value, grain] : watched)
    quiet.assume({value, grain});
}

/// Whether `op` may be in a span: it does not tell other threads anything, nor
/// depend on which of them run it.
static bool isSolitary(Operation *op) {
  if (auto load = dyn_cast<LoadOp>(op))
    return !load.getScope();
  if (auto store = dyn_cast<StoreOp>(op))
    return !store.getScope();
  return isMemoryEffectFree(op) && op->getNumRegions() == 0 &&
         !op->hasTrait<OpTrait::IsTerminator>();
}

void Watcher::addGuarded(Operation *op, Span &span) const {
  if (quiet.getNeeds(RoundedOp::match(op)->kind, op->getOperands()).empty()) {
    span.relieved.push_back(op);
    span.last = op;
    return;
  }
  for (Value operand : op->getOperands())
    if (Need fact{operand, quiet.get(operand).grain}; !certain.holds(fact)) {
      span.known.push_back(fact);
      span.last = op;
    }
}

void Watcher::planBlock(Block &block) {
  Needs unchecked;
  auto checkBefore = [&](Operation *op) {
    if (!unchecked.empty())
      watches.push_back({op, std::exchange(unchecked, {})});
  };
  Span span{&block.front(), {}, nullptr, {}};
  for (Operation &op : block) {
    Needs needs;
    if (auto store = dyn_cast<StoreOp>(op);
        store && store.getSpace() == Space::Shared &&
        !certain.holds({store.getValue(), *sharedGrain}))
      needs.push_back({store.getValue(), *sharedGrain});
    for (Value result : op.getResults())
      if (auto found = watched.find(result); found != watched.end())
        needs.push_back({result, found->second});

    if (needs.empty() && isSolitary(&op)) {
      if (guarded.contains(&op))
        addGuarded(&op, span);
      continue;
    }

    if (span.relieved.size() >= kMinRelieved) {
      checkBefore(span.start);
      spans.push_back(std::move(span));
    }
    span = {op.getNextNode(), {}, nullptr, {}};
    // A value cannot be checked before the op that makes it.
    if (isa<StoreOp>(op))
      unchecked.append(std::exchange(needs, {}));
    if (!isSolitary(&op))
      checkBefore(&op);
    unchecked.append(needs);
  }
}

bool Watcher::plan() {
  SmallVector<Operation *> ops;
  for (Operation &op : kernel.getOps())
    if (isa<FAddOp, FMulOp, FmaOp>(op) && op.getResult(0).getType().isF32() &&
        FloatTarget(&op, target, /*flushSubnormals=*/false)
            .onlyLacksSubnormals(&op))
      guarded.insert(&op);
    else if (auto store = dyn_cast<StoreOp>(op);
             store && store.getSpace() == Space::Shared)
      ops.push_back(store);
  if (guarded.size() < kMinRelieved || ops.empty() ||
      !llvm::all_of(llvm::make_pointer_range(kernel.getOps()), canWatch))
    return false;

  llvm::append_range(ops, guarded);
  certain.analyze(ops);
  guarded.remove_if([&](Operation *op) {
    return certain.getNeeds(RoundedOp::match(op)->kind, op->getOperands())
        .empty();
  });
  findAssumptions();
  if (!sharedGrain)
    return false;
  quiet.analyze(guarded.getArrayRef());
  for (Block &block : kernel)
    planBlock(block);

  size_t numRelieved = 0, numChecks = 0;
  for (const Span &span : spans)
    numRelieved += span.relieved.size();
  for (const Watch &watch : watches)
    numChecks += watch.needs.size();
  return numRelieved > numChecks;
}

//===----------------------------------------------------------------------===//
// Rewriting
//===----------------------------------------------------------------------===//

static void addQuietVersion(CodeBuilder &builder, const Span &span,
                            Value isAlarmed) {
  Block *head = span.relieved.front()->getBlock();
  Block *join = head->splitBlock(span.last->getNextNode());
  Block *slow = head->splitBlock(span.relieved.front());
  Block *fast = builder.createBlock(slow);
  IRMapping copies;
  for (Operation &op : *slow)
    builder.clone(op, copies);
  for (Operation *op : span.relieved) {
    copies.lookup(op)->setDiscardableAttr(kNoSubnormals, builder.getUnitAttr());
    // Speculating would be faster, but cost the whole kernel registers.
    if (isa<FmaOp>(op))
      op->setDiscardableAttr(kDoubted, builder.getUnitAttr());
  }
  for (const Need &fact : span.known)
    if (Value copy = copies.lookupOrNull(fact.value))
      copy.getDefiningOp()->setDiscardableAttr(
          kGrain, builder.getI32IntegerAttr(fact.grain));

  Results results = joinResults(slow, copies, join);
  cf::BranchOp::create(builder, join, results.fast);
  builder.setInsertionPointToEnd(slow);
  cf::BranchOp::create(builder, join, results.slow);
  builder.setInsertionPointToEnd(head);
  branchRarely(builder, isAlarmed, slow, fast);
}

void Watcher::rewrite(SymbolTable &symbols) {
  HeaderHints hints(kernel);
  CodeBuilder builder(kernel);
  builder.setInsertionPointToStart(&kernel.front());
  Scratch alarm(builder, kernel, symbols, /*numWords=*/1);
  alarm.store(builder.word(0), builder.word(0), Scope::Block);
  BarrierOp::create(builder);

  // From the end, so that each split moves only a few ops.
  for (const Watch &watch : llvm::reverse(watches)) {
    Block *head = watch.deadline->getBlock();
    Block *tail = head->splitBlock(watch.deadline);
    Block *raise = builder.createBlock(tail);
    alarm.store(builder.word(0), builder.word(1), Scope::Block);
    cf::BranchOp::create(builder, tail);

    builder.setInsertionPointToEnd(head);
    Int fails = builder.flag(false);
    for (const Need &need : watch.needs)
      fails = fails | mayFail(builder, need);
    branchRarely(builder, fails, raise, tail);
  }
  for (const Span &span : llvm::reverse(spans)) {
    builder.setInsertionPoint(span.start);
    Value isAlarmed = alarm.load(builder.word(0), Scope::Block).ne(0);
    addQuietVersion(builder, span, isAlarmed);
  }
}

namespace {
struct WatchSharedFloatsPass
    : simt::impl::WatchSharedFloatsPassBase<WatchSharedFloatsPass> {
  void runOnOperation() override {
    if (failed(getAnalysis<CoreForm>().verify()))
      return signalPassFailure();
    ModuleOp module = getOperation();
    auto target = TargetDescription::lookup(module);
    SmallVector<std::unique_ptr<Watcher>> watchers;
    for (auto kernel : module.getOps<func::FuncOp>())
      if (getKernelAttr(kernel))
        watchers.push_back(std::make_unique<Watcher>(kernel, target));
    parallelForEach(&getContext(), watchers,
                    [](std::unique_ptr<Watcher> &watcher) {
                      if (!watcher->plan())
                        watcher.reset();
                    });
    llvm::erase(watchers, nullptr);
    if (watchers.empty())
      return markAllAnalysesPreserved();

    SymbolTable symbols(module);
    for (const std::unique_ptr<Watcher> &watcher : watchers)
      if (Scratch::fitsInShared(watcher->kernel, symbols, /*numWords=*/1))
        watcher->rewrite(symbols);
  }
};
} // namespace
