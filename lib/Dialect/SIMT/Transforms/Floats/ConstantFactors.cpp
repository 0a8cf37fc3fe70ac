//===- ConstantFactors.cpp - Keep a product of constants fused ------------===//

#include "ConstantFactors.h"

#include "FloatTarget.h"
#include "PTX/Support/FloatBits.h"
#include "PTX/Support/SparseSolver.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::simt;

/// A driver knows the index of a thread in a block of one, and may know what a
/// thread has put in its own memory.
static bool mayBeKnownAnyway(Operation *op) {
  if (auto load = dyn_cast<LoadOp>(op))
    return load.getSpace() == Space::Local;
  return op->hasTrait<OpTrait::ConstantLike>() ||
         isa<gpu::ThreadIdOp, ThreadIndexOp, memref::LoadOp>(op);
}

static bool mayFold(Operation *op, const ptx::MarkSolver &foldable) {
  auto isFoldable = [&](Value value) { return foldable.isMarked(value); };
  // A driver may move the product into each side of a choice.
  if (auto choice = dyn_cast<arith::SelectOp>(op))
    return isFoldable(choice.getTrueValue()) ||
           isFoldable(choice.getFalseValue());
  return !isa<LoadOp>(op) && llvm::all_of(op->getOperands(), isFoldable);
}

/// The values that may be constant on some path, or in some iteration of a
/// loop.
static ptx::MarkSolver findFoldable(Operation *function) {
  ptx::MarkSolver foldable;
  function->walk([&](Operation *op) {
    if (mayBeKnownAnyway(op))
      foldable.mark(op->getResults());
  });
  foldable.propagate([&](OpOperand &use) {
    if (mayFold(use.getOwner(), foldable))
      foldable.mark(use.getOwner()->getResults());
  });
  return foldable;
}

/// Whether the only constant that `value` may be is zero, as for a guarded
/// load.
static bool isZeroIfFolded(Value value, const ptx::MarkSolver &foldable,
                           unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 4;
  if (!foldable.isMarked(value) || matchPattern(value, m_Zero()) ||
      matchPattern(value, m_AnyZeroFloat()))
    return true;
  auto isZero = [&](Value source) {
    return depth < kMaxDepth && isZeroIfFolded(source, foldable, depth + 1);
  };
  if (auto choice = value.getDefiningOp<arith::SelectOp>())
    return isZero(choice.getTrueValue()) && isZero(choice.getFalseValue());
  if (auto cast = value.getDefiningOp<arith::BitcastOp>())
    return isZero(cast.getIn());
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument || !llvm::hasNItemsOrLess(argument.getOwner()->getUses(), 2))
    return false;
  SmallVector<Value, 2> sources = ptx::getIncomingValues(argument);
  return !sources.empty() && llvm::all_of(sources, isZero);
}

/// Makes `factor` depend on `addend`, without changing the fma's result. The
/// factor changes, to NaN, only if adding 1 to the addend's bits carries into
/// the sign, and that addend is a NaN itself.
static Value hide(ImplicitLocOpBuilder &builder, Value factor, Value addend) {
  return ptx::mapElements(builder, {factor, addend}, [&](ValueRange scalars) {
    ptx::FloatBits x(builder, scalars[0]), sum(builder, scalars[1]);
    ptx::Int wraps = (sum.bits + 1) & ~sum.bits;
    return x.with(x.bits | wraps.ashr(x.format.width - 1));
  });
}

void simt::hideConstantFactors(Operation *function, ArrayRef<Operation *> ops,
                               RangeAnalysis &ranges) {
  if (llvm::none_of(ops, llvm::IsaPred<FmaOp>))
    return;
  ptx::MarkSolver foldable = findFoldable(function);
  auto mayRound = [&](Value factor) {
    return !isZeroIfFolded(factor, foldable) && !keepsProductExact(factor);
  };
  for (Operation *op : ops) {
    auto fma = dyn_cast<FmaOp>(op);
    if (!fma || !mayRound(fma.getLhs()) || !mayRound(fma.getRhs()))
      continue;
    ImplicitLocOpBuilder builder(fma.getLoc(), fma);
    Value hidden = hide(builder, fma.getLhs(), fma.getAddend());
    ranges.copy(fma.getLhs(), hidden);
    fma.getLhsMutable().assign(hidden);
  }
}
