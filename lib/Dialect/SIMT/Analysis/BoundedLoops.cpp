//===- BoundedLoops.cpp - Loops that end although they poll ---------------===//

#include "BoundedLoops.h"

#include "Conditions.h"
#include "PTX/Dialect/SIMT/Analysis/Addresses.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::simt;
using arith::CmpIPredicate;

static Value stripBitcasts(Value value) {
  while (auto bitcast = value.getDefiningOp<arith::BitcastOp>())
    value = bitcast.getIn();
  return value;
}

/// Whether `value` is the same in each iteration of `loop`.
static bool isInvariant(Value value, const CFGLoop &loop, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 6;
  if (!loop.contains(value.getParentBlock()))
    return true;
  Operation *op = value.getDefiningOp();
  return op && depth < kMaxDepth && isMemoryEffectFree(op) &&
         llvm::all_of(
             op->getOperands(),
             [&](Value operand) {
               return isInvariant(operand, loop, depth + 1);
             });
}

/// Whether `value` is an argument of the header of `loop`, and `holds` for what
/// each back edge passes for it.
static bool isCarried(Value value, const CFGLoop &loop,
                      function_ref<bool(Value)> holds) {
  // This is asked for each edge of the loop.
  constexpr unsigned kMaxEdges = 16;
  auto argument = dyn_cast<BlockArgument>(value);
  return argument && argument.getOwner() == loop.getHeader() &&
         llvm::hasNItemsOrLess(loop.getHeader()->getUses(), kMaxEdges) &&
         llvm::all_of(loop.getHeader()->getUses(), [&](BlockOperand &edge) {
           if (!loop.contains(edge.getOwner()->getBlock()))
             return true;
           Value passed = ptx::getPassedValue(edge, argument);
           return passed && holds(passed);
         });
}

//===----------------------------------------------------------------------===//
// Lock-free retries
//===----------------------------------------------------------------------===//

namespace {
/// The operands of a compare-and-swap, without their bitcasts.
struct Attempt {
  Attempt(Value expected, Value stored)
      : expected(stripBitcasts(expected)), stored(stripBitcasts(stored)) {}

  Value expected, stored;
};
} // namespace

/// One of fewer than 32 bits is an update that keeps the old value unless it is
/// as expected.
static std::optional<Attempt> getAttempt(Operation *op) {
  if (auto swap = dyn_cast<CompareExchangeOp>(op))
    return Attempt(swap.getExpected(), swap.getValue());
  auto update = dyn_cast<AtomicUpdateOp>(op);
  if (!update)
    return std::nullopt;
  Value old = update.getBody()->getArgument(0);
  auto choice =
      update.getBody()->back().getOperand(0).getDefiningOp<arith::SelectOp>();
  auto test =
      choice ? choice.getCondition().getDefiningOp<arith::CmpIOp>() : nullptr;
  if (!test || test.getPredicate() != CmpIPredicate::eq ||
      test.getLhs() != old || choice.getFalseValue() != old)
    return std::nullopt;
  return Attempt(test.getRhs(), choice.getTrueValue());
}

/// The compare-and-swap of `loop` that found `old`, if it expected what this
/// thread had last read at its address, which is the same in each iteration.
static std::optional<Attempt> findAttempt(Value old, const CFGLoop &loop) {
  auto swap = stripBitcasts(old).getDefiningOp<AccessOpInterface>();
  std::optional<Attempt> attempt = swap ? getAttempt(swap) : std::nullopt;
  if (!attempt || !loop.contains(swap->getBlock()) ||
      !isInvariant(swap.getAddress(), loop))
    return std::nullopt;
  auto isReadInLoop = [&](Value value) {
    auto read = stripBitcasts(value).getDefiningOp<AccessOpInterface>();
    return read && loop.contains(read->getBlock()) &&
           read.getSpace() == swap.getSpace() &&
           splitConstantOffset(read.getAddress()) ==
               splitConstantOffset(swap.getAddress());
  };
  if (!isReadInLoop(attempt->expected) &&
      !isCarried(attempt->expected, loop, isReadInLoop))
    return std::nullopt;
  return attempt;
}

/// Whether a thread that runs alone soon stops taking `edge`. That is so if the
/// edge needs an attempt to have failed, or to have found something else than
/// the one value that it keeps storing.
static bool needsInterference(BlockOperand &edge, const CFGLoop &loop) {
  auto isFailure = [&](Value old, Value other) {
    std::optional<Attempt> attempt = findAttempt(old, loop);
    return attempt && attempt->expected == stripBitcasts(other);
  };
  auto isUnfinished = [&](Value old, Value other) {
    std::optional<Attempt> attempt = findAttempt(old, loop);
    return attempt && attempt->stored == stripBitcasts(other) &&
           isInvariant(other, loop);
  };
  auto onIntegers = [&](CmpIPredicate predicate, Value lhs, Value rhs) {
    APInt same(1, 0);
    return !arith::applyCmpPredicate(predicate, same, same) &&
           (isFailure(lhs, rhs) || isUnfinished(lhs, rhs));
  };
  // If the stored value is a NaN, what memory holds decides nothing.
  auto onFloats = [&](Value condition, bool holds) {
    auto compare = condition.getDefiningOp<arith::CmpFOp>();
    APFloat same(0.0);
    return compare &&
           arith::applyCmpPredicate(compare.getPredicate(), same, same) !=
               holds &&
           (isUnfinished(compare.getLhs(), compare.getRhs()) ||
            isUnfinished(compare.getRhs(), compare.getLhs()));
  };
  return anyImpliedComparison(edge, onIntegers) ||
         anyImpliedCondition(edge, onFloats);
}

bool simt::isLockFreeRetry(const CFGLoop &loop) {
  // Looks for a path round the loop that avoids every edge that needs
  // interference.
  SetVector<Block *> reached;
  reached.insert(loop.getHeader());
  for (size_t next = 0; next < reached.size(); ++next) {
    for (BlockOperand &edge : reached[next]->back().getBlockOperands()) {
      if (!loop.contains(edge.get()) || needsInterference(edge, loop))
        continue;
      if (edge.get() == loop.getHeader())
        return false;
      reached.insert(edge.get());
    }
  }
  return true;
}

//===----------------------------------------------------------------------===//
// Counted loops
//===----------------------------------------------------------------------===//

/// Whether `value` is a product of positive constants and sizes of the launch,
/// as the step of a grid-stride loop is.
static bool isStride(Value value, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 4;
  APInt constant;
  if (matchPattern(value, m_ConstantInt(&constant)))
    return constant.isStrictlyPositive();
  Operation *op = value.getDefiningOp();
  if (isa_and_present<gpu::BlockDimOp, gpu::GridDimOp>(op))
    return true;
  return isa_and_present<arith::IndexCastUIOp, arith::MulIOp>(op) &&
         depth < kMaxDepth &&
         llvm::all_of(
             op->getOperands(),
             [&](Value operand) { return isStride(operand, depth + 1); });
}

/// What `value` adds a stride to; null if it is no such sum.
static Value stripStride(Value value) {
  auto sum = value.getDefiningOp<arith::AddIOp>();
  if (sum && isStride(sum.getRhs()))
    return sum.getLhs();
  return sum && isStride(sum.getLhs()) ? sum.getRhs() : nullptr;
}

/// Whether `value` grows by a stride in each iteration of `loop`.
static bool isGrowingCounter(Value value, const CFGLoop &loop) {
  Value before = stripStride(value);
  Value counter = before ? before : value;
  return isCarried(counter, loop,
                   [&](Value next) { return stripStride(next) == counter; });
}

/// Whether `value` is a word that `loop` reads anew only since some write might
/// alias it: a weak load of one address, which nothing else plainly uses.
static bool isReloadedWord(Value value, const CFGLoop &loop) {
  auto load = value.getDefiningOp<LoadOp>();
  if (!load || load.getScope() || !value.getType().isInteger(32) ||
      !isInvariant(load.getAddress(), loop))
    return false;
  return llvm::none_of(load.getAddress().getUsers(), [&](Operation *user) {
    return loop.contains(user->getBlock()) && mayWrite(user, load.getSpace());
  });
}

bool simt::isCountingExit(Operation *branch, const CFGLoop &loop) {
  auto stays = [&](BlockOperand &edge) { return loop.contains(edge.get()); };
  MutableArrayRef<BlockOperand> edges = branch->getBlockOperands();
  if (llvm::count_if(edges, stays) != 1)
    return false;
  // Only the whole condition will do: another part of it might wait.
  Operation *test = branch->getNumOperands() == 0
                        ? nullptr
                        : branch->getOperand(0).getDefiningOp();
  return isa_and_present<arith::CmpIOp>(test) &&
         anyImpliedComparison(
             *llvm::find_if(edges, stays),
             [&](CmpIPredicate predicate, Value lhs, Value rhs) {
               return llvm::is_contained(
                          {CmpIPredicate::slt, CmpIPredicate::ult},
                          predicate) &&
                      isGrowingCounter(lhs, loop) && isReloadedWord(rhs, loop);
             });
}
