//===- WatchSharedFloats.cpp - Check floats as they are shared ------------===//
//
// A tile in shared memory is stored once and loaded many times, so it is
// cheapest to check for tiny floats when it is stored. A failed check sets a
// flag in shared memory, which is never cleared. The storing thread sets it
// before it next synchronises, so any thread that may load the tiny number also
// sees the flag. While the flag is clear, arithmetic on the tile runs without
// guards.
//
//===----------------------------------------------------------------------===//

#include "Floats/FloatTarget.h"
#include "Floats/Versions.h"
#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "Utils/PassDetail.h"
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

/// Reading the flag pays only if it saves the guards of this many ops.
constexpr unsigned kMinUnguarded = 4;

namespace {
/// Consecutive ops that get a fast version, which runs while the flag is clear.
struct Span {
  /// The flag may be loaded before this op, which hides the load's latency.
  Operation *start;
  SmallVector<Operation *> unguarded;
  /// The last op that gains from a clear flag.
  Operation *last = nullptr;
  /// What a clear flag proves about the operands of the ops that keep a guard.
  Preconditions known;
};

/// Checks that must be done, and the flag set, before the op `deadline`.
struct Watch {
  Operation *deadline;
  Preconditions preconditions;
};

class Watcher {
public:
  Watcher(func::FuncOp kernel, const TargetDescription &target)
      : kernel(kernel), target(target) {}

  /// Returns whether the flag would save more checks than it adds.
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
  /// The ranges that always hold, and those that hold while the flag is clear.
  RangeAnalysis certain{/*flushSubnormals=*/false};
  RangeAnalysis assumed{&certain};
  /// The quanta for which shared memory and some other values are checked.
  std::optional<int> sharedQuantum;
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

/// Small integers look like subnormals, and would always set the flag.
static bool isIndex(Value value) {
  return isa_and_nonnull<arith::AddIOp, arith::IndexCastUIOp, arith::MulIOp,
                         arith::SubIOp>(value.getDefiningOp());
}

/// Whether `op` leaves shared memory alone, or stores words that can be
/// checked.
static bool canWatch(Operation *op) {
  if (!mayWrite(op, Space::Shared))
    return true;
  auto store = dyn_cast<StoreOp>(op);
  return store && store.getSpace() == Space::Shared &&
         holdsWords(store.getValue()) && !isIndex(store.getValue());
}

/// Propagates the preconditions of the guarded ops back to loads of shared
/// memory, and to values from outside their loops.
void Watcher::findAssumptions() {
  DominanceInfo dominance;
  std::optional<CFGLoopInfo> loops;
  if (!kernel.getBody().hasOneBlock())
    loops.emplace(dominance.getDomTree(&kernel.getBody()));
  auto getDepth = [&](Block *block) {
    return loops ? loops->getLoopDepth(block) : 0;
  };

  SmallVector<std::pair<Precondition, unsigned>> worklist;
  for (Operation *op : guarded)
    for (const Precondition &precondition : certain.getPreconditions(
             RoundedOp::match(op)->kind, op->getOperands()))
      worklist.emplace_back(precondition, getDepth(op->getBlock()));

  DenseMap<Value, int> asked;
  SmallVector<Value> loaded;
  while (!worklist.empty()) {
    auto [precondition, depth] = worklist.pop_back_val();
    auto [before, isNew] =
        asked.try_emplace(precondition.value, precondition.quantum);
    if (precondition.quantum > kMaxCheckedQuantum ||
        !holdsWords(precondition.value) ||
        (!isNew && before->second >= precondition.quantum))
      continue;
    before->second = precondition.quantum;

    auto load = precondition.value.getDefiningOp<LoadOp>();
    if (load && load.getSpace() == Space::Shared && !load.getScope()) {
      sharedQuantum = std::max(sharedQuantum.value_or(precondition.quantum),
                               precondition.quantum);
      loaded.push_back(load);
    } else if (isa<OpResult>(precondition.value) &&
               (getDepth(precondition.value.getParentBlock()) < depth ||
                (load && load.getSpace() == Space::Param))) {
      watched[precondition.value] = precondition.quantum;
    } else if (std::optional<Preconditions> sources =
                   certain.propagateToSources(precondition)) {
      for (const Precondition &source : *sources)
        worklist.emplace_back(source, depth);
    }
  }

  for (Value value : loaded)
    assumed.assume({value, *sharedQuantum});
  for (auto [value, quantum] : watched)
    assumed.assume({value, quantum});
}

/// Whether `op` may be duplicated in a span: it neither synchronises with other
/// threads nor depends on which of them run it.
static bool isThreadLocal(Operation *op) {
  if (auto access = dyn_cast<AccessOpInterface>(op))
    return !access.getAtomicScope();
  return isMemoryEffectFree(op) && op->getNumRegions() == 0 &&
         !op->hasTrait<OpTrait::IsTerminator>();
}

void Watcher::addGuarded(Operation *op, Span &span) const {
  if (assumed.getPreconditions(RoundedOp::match(op)->kind, op->getOperands())
          .empty()) {
    span.unguarded.push_back(op);
    span.last = op;
    return;
  }
  for (Value operand : op->getOperands())
    if (Precondition fact{operand, assumed.get(operand).quantum};
        !certain.holds(fact)) {
      span.known.push_back(fact);
      span.last = op;
    }
}

void Watcher::planBlock(Block &block) {
  Preconditions unchecked;
  auto checkBefore = [&](Operation *op) {
    if (!unchecked.empty())
      watches.push_back({op, std::exchange(unchecked, {})});
  };
  Span span{&block.front(), {}, nullptr, {}};
  for (Operation &op : block) {
    Preconditions preconditions;
    if (auto store = dyn_cast<StoreOp>(op);
        store && store.getSpace() == Space::Shared &&
        !certain.holds({store.getValue(), *sharedQuantum}))
      preconditions.push_back({store.getValue(), *sharedQuantum});
    for (Value result : op.getResults())
      if (auto found = watched.find(result); found != watched.end())
        preconditions.push_back({result, found->second});

    if (preconditions.empty() && isThreadLocal(&op)) {
      if (guarded.contains(&op))
        addGuarded(&op, span);
      continue;
    }

    if (span.unguarded.size() >= kMinUnguarded) {
      checkBefore(span.start);
      spans.push_back(std::move(span));
    }
    span = {op.getNextNode(), {}, nullptr, {}};
    // A value cannot be checked before the op that makes it.
    if (isa<StoreOp>(op))
      unchecked.append(std::exchange(preconditions, {}));
    if (!isThreadLocal(&op))
      checkBefore(&op);
    unchecked.append(preconditions);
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
  if (guarded.size() < kMinUnguarded || ops.empty() ||
      !llvm::all_of(llvm::make_pointer_range(kernel.getOps()), canWatch))
    return false;

  llvm::append_range(ops, guarded);
  certain.analyze(ops);
  guarded.remove_if([&](Operation *op) {
    return certain
        .getPreconditions(RoundedOp::match(op)->kind, op->getOperands())
        .empty();
  });
  findAssumptions();
  if (!sharedQuantum)
    return false;
  assumed.analyze(guarded.getArrayRef());
  for (Block &block : kernel)
    planBlock(block);

  size_t numUnguarded = 0, numChecks = 0;
  for (const Span &span : spans)
    numUnguarded += span.unguarded.size();
  for (const Watch &watch : watches)
    numChecks += watch.preconditions.size();
  return numUnguarded > numChecks;
}

//===----------------------------------------------------------------------===//
// Rewriting
//===----------------------------------------------------------------------===//

static void addFastVersion(CodeBuilder &builder, const Span &span,
                           Value isFlagSet) {
  Block *head = span.unguarded.front()->getBlock();
  Block *join = head->splitBlock(span.last->getNextNode());
  Block *slow = head->splitBlock(span.unguarded.front());
  Block *fast = builder.createBlock(slow);
  IRMapping copies;
  for (Operation &op : *slow)
    builder.clone(op, copies);
  for (Operation *op : span.unguarded) {
    kNoSubnormalsAttr.addTo(copies.lookup(op));
    // Go straight to the slow path. Speculating here would be faster, but would
    // raise the register count of the whole kernel.
    if (isa<FmaOp>(op))
      kDoubtedAttr.addTo(op);
  }
  for (const Precondition &fact : span.known)
    if (Value copy = copies.lookupOrNull(fact.value))
      kGrainAttr.set(copy.getDefiningOp(),
                     builder.getI32IntegerAttr(fact.quantum));

  Results results = joinResults(slow, copies, join);
  cf::BranchOp::create(builder, join, results.fast);
  builder.setInsertionPointToEnd(slow);
  cf::BranchOp::create(builder, join, results.slow);
  builder.setInsertionPointToEnd(head);
  branchRarely(builder, isFlagSet, slow, fast);
}

void Watcher::rewrite(SymbolTable &symbols) {
  HeaderHints hints(kernel);
  CodeBuilder builder(kernel);
  builder.setInsertionPointToStart(&kernel.front());
  Scratch flag(builder, kernel, symbols, /*numWords=*/1);
  flag.store(builder.word(0), builder.word(0), Scope::Block);
  BarrierOp::create(builder);

  // From the end, so that each split moves only a few ops.
  for (const Watch &watch : llvm::reverse(watches)) {
    Block *head = watch.deadline->getBlock();
    Block *tail = head->splitBlock(watch.deadline);
    Block *raise = builder.createBlock(tail);
    flag.store(builder.word(0), builder.word(1), Scope::Block);
    cf::BranchOp::create(builder, tail);

    builder.setInsertionPointToEnd(head);
    Int fails = builder.flag(false);
    for (const Precondition &precondition : watch.preconditions)
      fails = fails | mayFail(builder, precondition);
    branchRarely(builder, fails, raise, tail);
  }
  for (const Span &span : llvm::reverse(spans)) {
    builder.setInsertionPoint(span.start);
    Value isFlagSet = flag.load(builder.word(0), Scope::Block).ne(0);
    addFastVersion(builder, span, isFlagSet);
  }
}

namespace {
struct WatchSharedFloatsPass
    : CoreFormPass<
          simt::impl::WatchSharedFloatsPassBase<WatchSharedFloatsPass>> {
  LogicalResult transform() override {
    ModuleOp module = getOperation();
    auto target = TargetDescription::lookup(module);
    if (!target.watchSharedFloats)
      return unchanged();
    SmallVector<std::unique_ptr<Watcher>> watchers;
    for (auto kernel : module.getOps<func::FuncOp>())
      if (getKernelAttr(kernel) && !kLocalBytesAttr.isOn(kernel))
        watchers.push_back(std::make_unique<Watcher>(kernel, target));
    parallelForEach(&getContext(), watchers,
                    [](std::unique_ptr<Watcher> &watcher) {
                      if (!watcher->plan())
                        watcher.reset();
                    });
    llvm::erase(watchers, nullptr);
    if (watchers.empty())
      return unchanged();

    SymbolTable symbols(module);
    for (const std::unique_ptr<Watcher> &watcher : watchers)
      if (Scratch::fitsInShared(watcher->kernel, symbols, /*numWords=*/1))
        watcher->rewrite(symbols);
    return success();
  }
};
} // namespace
