//===- EmulateWarps.cpp - Choose what to emulate --------------------------===//

#include "PTX/Dialect/SIMT/Analysis/LaneWaits.h"
#include "PTX/Dialect/SIMT/Analysis/Meetings.h"
#include "PTX/Dialect/SIMT/Analysis/SyncAnalysis.h"
#include "PTX/Dialect/SIMT/IR/MatrixUnit.h"
#include "PTX/Support/Parallel.h"
#include "PTX/Support/Reducible.h"
#include "PTX/Support/Remarks.h"
#include "SeparateLoops.h"
#include "StateMachine.h"
#include "Utils/PassDetail.h"
#include "Utils/Scratch.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::simt {
#define GEN_PASS_DEF_EMULATEWARPSPASS
#define GEN_PASS_DEF_FORGOCALLSTACKPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

static bool isUnconverged(Operation *op) { return kUnconvergedAttr.isOn(op); }

/// Whether the target may be unable to run `op`, depending on its context.
static bool mayNeedEmulation(Operation *op, const TargetDescription &target) {
  return isa<NamedBarrierOp>(op) || isUnconverged(op) ||
         (isWarpOp(op) && target.subgroupSize < kWarpSize) ||
         (isa<BarrierOp>(op) &&
          (!target.barrierSkipsExited || target.subgroupSize > kWarpSize)) ||
         (isPoll(op) && !target.subgroupProgress) || isSwap(op) || isPeek(op);
}

static StringRef explainEmulation(Operation *op) {
  if (isUnconverged(op))
    return "lanes meet here from different places in the program";
  if (isa<NamedBarrierOp>(op))
    return "the target has no barrier for a part of a block";
  if (isa<BarrierOp>(op))
    return "the target's barrier needs all threads at the same place";
  return isWarpOp(op)
             ? "the target's subgroups are narrower than a warp"
             : "a thread that spins could starve the one that it waits for";
}

static bool containsOp(Operation *root, function_ref<bool(Operation *)> holds) {
  return root
      ->walk([&](Operation *op) {
        return holds(op) ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

//===----------------------------------------------------------------------===//
// Barriers for the whole block
//===----------------------------------------------------------------------===//

static bool isForWholeBlock(NamedBarrierOp barrier, KernelAttr kernel) {
  if (!barrier.getThreads())
    return true;
  std::optional<uint32_t> numThreads = kernel.getNumThreads();
  APInt count;
  return barrier.getMode() == BarrierMode::Sync && numThreads &&
         matchPattern(barrier.getThreads(), m_ConstantInt(&count)) &&
         count == llvm::alignTo(*numThreads, kWarpSize);
}

/// Any thread may have exited, so all of them reset the counter.
static Value countPredicates(CodeBuilder &builder, const Scratch &scratch,
                             Value predicate) {
  Int counter = builder.word(0);
  scratch.store(counter, builder.word(0), Scope::Block);
  BarrierOp::create(builder);
  builder.ifThen(predicate, [&] { scratch.add(counter, builder.word(1)); });
  BarrierOp::create(builder);
  return scratch.load(counter);
}

/// Where every barrier is for the whole block, their numbers mean nothing.
static void lowerWholeBlockBarriers(CodeBuilder &builder, func::FuncOp kernel,
                                    const std::optional<Scratch> &scratch) {
  for (Operation *op : collectBackwards<NamedBarrierOp>(kernel))
    builder.expand(op, [&] {
      SmallVector<Value> results;
      if (Value predicate = cast<NamedBarrierOp>(op).getPredicate())
        results.push_back(countPredicates(builder, *scratch, predicate));
      BarrierOp::create(builder);
      return results;
    });
}

/// Finishes a kernel that needs no scheduler. The first word of scratch memory
/// is the counter.
static void keepNative(func::FuncOp kernel, SymbolTable &symbols,
                       bool mayStray) {
  CodeBuilder builder(kernel);
  builder.setInsertionPointToStart(&kernel.front());
  std::optional<Scratch> scratch;
  auto counts = [](NamedBarrierOp op) { return op.getPredicate() != nullptr; };
  if (mayStray) {
    scratch.emplace(builder, kernel, symbols, 1 + getMaxWarps(kernel));
    checkMeetings(builder, kernel, *scratch, /*firstWord=*/1);
  } else if (llvm::any_of(kernel.getOps<NamedBarrierOp>(), counts)) {
    scratch.emplace(builder, kernel, symbols, /*numWords=*/1);
  }
  lowerWholeBlockBarriers(builder, kernel, scratch);
}

//===----------------------------------------------------------------------===//
// Kernels
//===----------------------------------------------------------------------===//

/// Makes the CFG show every way in which a thread ends.
static void replaceExitsByReturns(func::FuncOp kernel) {
  IRRewriter rewriter(kernel.getContext());
  for (Operation *exit : collectBackwards<ExitOp>(kernel)) {
    if (exit->getParentOp() != kernel)
      continue;
    splitAfter(exit);
    rewriter.setInsertionPoint(exit);
    rewriter.replaceOpWithNewOp<func::ReturnOp>(exit);
  }
  (void)eraseUnreachableBlocks(rewriter, kernel.getBody());
}

static bool maySpinForever(func::FuncOp kernel,
                           const TargetDescription &target) {
  Region &body = kernel.getBody();
  if (body.hasOneBlock())
    return false;
  DominanceInfo dominance;
  CFGLoopInfo loops(dominance.getDomTree(&body));
  DenseSet<const CFGLoop *> spinLoops = findSpinLoops(body, loops);
  auto starves = [&](const CFGLoop *loop) {
    return !target.subgroupProgress || takesLock(*loop);
  };
  return llvm::any_of(spinLoops, starves) ||
         seemsToWaitForOwnWarp(kernel, loops, spinLoops);
}

/// A real barrier counts subgroups, so the lanes of one must not be at
/// different barriers. Those of a warp may be at unaligned ones, and two warps
/// at any.
static bool mayMiscountAtBarrier(func::FuncOp kernel,
                                 const TargetDescription &target) {
  bool maySplit =
      target.subgroupSize > kWarpSize ||
      llvm::any_of(kernel.getOps<NamedBarrierOp>(),
                   [](Operation *op) { return !kWholeWarpAttr.isOn(op); });
  return (maySplit || !target.barrierSkipsExited) &&
         hasDivergentBarrier(kernel.getBody(), target.barrierSkipsExited);
}

/// Lanes that enter a cycle at different places never line up in it, and
/// drivers that optimise such a cycle lose track of the lanes afterwards too.
static void markUnconvergedIfIrreducible(func::FuncOp function) {
  auto ops = llvm::make_pointer_range(function.getOps());
  // The scheduler cannot suspend a thread that is on the target's own stack.
  auto usesStack = llvm::IsaPred<func::CallOp, CallIndirectOp, StackAllocateOp>;
  if (!getKernelAttr(function) || llvm::none_of(ops, isWarpOp) ||
      llvm::any_of(ops, usesStack) || isReducible(function.getBody()))
    return;
  for (Operation *op : llvm::make_filter_range(ops, isWarpOp))
    kUnconvergedAttr.addTo(op);
}

/// The scheduler releases lanes one by one, unless an op makes them wait.
static void gatherWholeWarps(func::FuncOp kernel) {
  for (Operation *op : kernel.getOps<LaneIdOp>()) {
    if (!kWholeWarpAttr.isOn(op))
      continue;
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    WarpBarrierOp::create(builder, Int(builder, 32, -1));
  }
}

static bool needsScheduler(func::FuncOp kernel,
                           const TargetDescription &target) {
  for (Operation &op : kernel.getOps()) {
    auto barrier = dyn_cast<NamedBarrierOp>(op);
    if ((barrier && !isForWholeBlock(barrier, getKernelAttr(kernel))) ||
        (isWarpOp(&op) && target.subgroupSize < kWarpSize) ||
        isUnconverged(&op))
      return true;
  }
  return mayMiscountAtBarrier(kernel, target) || maySpinForever(kernel, target);
}

/// The scheduler takes the kernel's own CFG apart, and reaches nothing else.
static LogicalResult checkFlat(func::FuncOp function,
                               const TargetDescription &target) {
  bool isKernel = getKernelAttr(function) != nullptr;
  WalkResult walk = function.walk([&](Operation *op) -> WalkResult {
    if (op->hasTrait<Convergent>() && mayNeedEmulation(op, target) &&
        (!isKernel || op->getParentOp() != function))
      return op->emitOpError("must be directly in a kernel to be emulated");
    return WalkResult::advance();
  });
  return failure(walk.wasInterrupted());
}

namespace {
enum class Treatment : uint8_t { None, Native, NativeWithChecks, Scheduler };
} // namespace

/// Changes only `function`, and so can run on all at once.
static FailureOr<Treatment> chooseTreatment(func::FuncOp function,
                                            const TargetDescription &target) {
  if (target.subgroupSize >= kWarpSize)
    separateLoops(function.getBody());
  markUnconvergedIfIrreducible(function);
  bool mayStray = getKernelAttr(function) && target.subgroupSize >= kWarpSize &&
                  markStrayMeetings(function);
  if (!mayStray && !containsOp(function, [&](Operation *op) {
        return mayNeedEmulation(op, target);
      }))
    return Treatment::None;
  if (failed(checkFlat(function, target)))
    return failure();
  if (!getKernelAttr(function))
    return Treatment::None;

  replaceExitsByReturns(function);
  // Only natural loops are searched for spinning.
  if (!target.subgroupProgress &&
      failed(ptx::makeReducible(function.getBody())))
    return failure();
  if ((mayStray && kNoActiveMaskAttr.isOn(function)) ||
      needsScheduler(function, target))
    return Treatment::Scheduler;
  return mayStray ? Treatment::NativeWithChecks : Treatment::Native;
}

static LogicalResult emulate(func::FuncOp kernel, SymbolTable &symbols,
                             const TargetDescription &target) {
  expandProducts(kernel,
                 [](MmaOp) { return "the warps of its kernel are emulated"; });
  if (failed(ptx::makeReducible(kernel.getBody())))
    return failure();
  for (Operation &op : kernel.getOps())
    if (mayNeedEmulation(&op, target))
      ptx::remarkEmulation(op.getLoc(), explainEmulation(&op));
  gatherWholeWarps(kernel);
  return convertToStateMachine(kernel, symbols);
}

/// Whether the scheduler would have to suspend or end a thread at `op`, or keep
/// lanes with different stacks apart.
static bool hindersScheduler(Operation *op) {
  if (isa<StackAllocateOp>(op))
    return true;
  return (op->hasTrait<Convergent>() || isPoll(op) ||
          isa<ExitOp, TrapOp, AssertFailOp>(op)) &&
         !getKernelAttr(op->getParentOfType<func::FuncOp>());
}

namespace {
struct EmulateWarpsPass
    : CoreFormPass<simt::impl::EmulateWarpsPassBase<EmulateWarpsPass>> {
  LogicalResult transform() override {
    if (kWarpsLegalizedAttr.isDone(getOperation()))
      return unchanged();
    kWarpsLegalizedAttr.setDone(getOperation());
    TargetDescription target = TargetDescription::lookup(getOperation());
    llvm::MapVector<func::FuncOp, Treatment> treatments;
    for (auto function : getOperation().getOps<func::FuncOp>())
      treatments[function] = Treatment::None;
    if (failed(ptx::forEachFunction<func::FuncOp>(
            getOperation(), [&](func::FuncOp function) -> LogicalResult {
              FailureOr<Treatment> chosen = chooseTreatment(function, target);
              treatments.find(function)->second =
                  chosen.value_or(Treatment::None);
              return chosen;
            })))
      return failure();

    SymbolTable symbols(getOperation());
    for (auto [kernel, treatment] : treatments) {
      if (treatment == Treatment::Native ||
          treatment == Treatment::NativeWithChecks)
        keepNative(kernel, symbols, treatment == Treatment::NativeWithChecks);
      else if (treatment == Treatment::Scheduler &&
               failed(emulate(kernel, symbols, target)))
        return failure();
    }
    return success();
  }
};

struct ForgoCallStackPass
    : CoreFormPass<simt::impl::ForgoCallStackPassBase<ForgoCallStackPass>> {
  LogicalResult transform() override {
    ModuleOp module = getOperation();
    TargetDescription target = TargetDescription::lookup(module);
    auto mayNeedScheduler = [&](Operation *op) {
      return mayNeedEmulation(op, target) || kMeetsAttr.isOn(op);
    };
    if (!target.callStack || !containsOp(module, mayNeedScheduler))
      return unchanged();
    target.callStack = !containsOp(module, hindersScheduler);
    target.attachTo(module);
    return success();
  }
};
} // namespace
