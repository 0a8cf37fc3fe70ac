//===- ExpandAtomics.cpp - Compare-and-swap loops -------------------------===//

#include "PTX/Dialect/SIMT/IR/TargetDescription.h"
#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "PTX/Support/Remarks.h"
#include "Utils/Accesses.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::simt {
#define GEN_PASS_DEF_EXPANDATOMICSPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

/// Whether a feature that is listed for each space holds in `space`.
static bool holdsIn(Space space, bool global, bool shared) {
  return (global || space == Space::Shared) &&
         (shared || space == Space::Global);
}

static bool isNative(AtomicOp op, const TargetDescription &target) {
  switch (op.getKind()) {
  case AtomicKind::Increment:
  case AtomicKind::Decrement:
    return target.wrappingAtomics;
  case AtomicKind::FAdd:
    if (op.getType().isF32())
      return holdsIn(op.getSpace(), target.globalAtomicAddF32,
                     target.sharedAtomicAddF32);
    return holdsIn(op.getSpace(), target.globalAtomicAddF64,
                   target.sharedAtomicAddF64);
  default:
    return true;
  }
}

/// What an atomic that is not native stores in place of the bits `old`.
static Value buildUpdate(ValueBuilder &builder, AtomicOp op, Value old) {
  Value value = op.getValue();
  if (op.getKind() == AtomicKind::FAdd) {
    Value sum = arith::AddFOp::create(
        builder, builder.bitcast(old, value.getType()), value);
    return builder.bitcast(sum, old.getType());
  }
  ptx::Int count = builder.wrap(old), bound = builder.wrap(value);
  if (op.getKind() == AtomicKind::Increment) {
    ptx::Int isBelow = count.ult(bound);
    return select(isBelow, count + 1, 0);
  }
  // Zero wraps to the largest number, so one comparison serves both cases.
  return (count - 1).umin(bound);
}

/// Replaces `op` by a loop. `update` builds the new bits from the old ones, and
/// may leave the builder in a later block.
template <typename AtomicOpTy>
static void expand(AtomicOpTy op,
                   function_ref<Value(ValueBuilder &, Value)> update) {
  ptx::remarkEmulation(op.getLoc(),
                       "the target has no atomic that is exact for every "
                       "operand, so a compare-and-swap loop stands in");
  ValueBuilder builder(op);
  unsigned width = op.getType().getIntOrFloatBitWidth();
  Type wordType = builder.getIntegerType(std::max(width, 32U));
  ValueBuilder::WordPosition word = {op.getAddress(), nullptr};
  if (width < 32)
    word = builder.locateInWord(op.getAddress());
  Value first = LoadOp::create(builder, wordType, op.getSpace(), word.address,
                               op.getScopeAttr(), /*invariant=*/false);

  Block *before = op->getBlock();
  Block *after = before->splitBlock(op);
  Block *loop = builder.createBlock(after, wordType, op.getLoc());
  Value expected = loop->getArgument(0);
  Value old =
      word.shift ? builder.extractField(expected, word.shift, width) : expected;
  Value desired = update(builder, old);
  if (word.shift) {
    ptx::Int kept =
        builder.wrap(builder.clearField(expected, word.shift, width));
    desired = kept | builder.wrap(builder.placeField(desired, word.shift));
  }
  Value seen = CompareExchangeOp::create(builder, op.getSpace(), word.address,
                                         expected, desired, op.getScope());
  Value done =
      arith::CmpIOp::create(builder, arith::CmpIPredicate::eq, seen, expected);
  cf::CondBranchOp::create(builder, done, after, ValueRange(), loop, seen);

  builder.setInsertionPointToEnd(before);
  cf::BranchOp::create(builder, loop, first);
  builder.setInsertionPoint(op);
  replaceAndErase(op, builder.bitcast(old, op.getType()));
}

static Value cloneUpdate(ValueBuilder &builder, AtomicUpdateOp op, Value old) {
  IRMapping mapping;
  mapping.map(op.getBody()->getArgument(0), old);
  for (Operation &step : op.getBody()->without_terminator())
    builder.clone(step, mapping);
  return mapping.lookupOrDefault(op.getBody()->getTerminator()->getOperand(0));
}

/// There is no way to build a 64-bit atomic from narrower ones.
static LogicalResult checkWidth(Operation *op, Space space,
                                const TargetDescription &target) {
  if (getSizeInBytes(op->getResult(0).getType()) < 8 ||
      holdsIn(space, target.globalAtomicI64,
              target.sharedAtomicI64 && target.aliasedShared))
    return success();
  return emitError(op->getLoc()) << "the target has no 64-bit atomics in "
                                 << stringifySpace(space) << " memory";
}

namespace {
struct ExpandAtomicsPass
    : simt::impl::ExpandAtomicsPassBase<ExpandAtomicsPass> {
  void runOnOperation() override {
    TargetDescription target = TargetDescription::lookup(getOperation());
    // A float atomic needs a view of shared memory with its own type.
    target.sharedAtomicAddF32 &= target.aliasedShared;
    SmallVector<Operation *> atomics;
    getOperation().walk([&](Operation *op) {
      if (isa<AtomicOp, AtomicUpdateOp, CompareExchangeOp>(op))
        atomics.push_back(op);
    });
    // From the end, so that each split moves only a few ops.
    for (Operation *op : llvm::reverse(atomics)) {
      Space space = Space::Generic;
      visitAccess(op, [&](auto access) { space = access.getSpace(); });
      if (failed(checkWidth(op, space, target)))
        return signalPassFailure();
      if (auto update = dyn_cast<AtomicUpdateOp>(op))
        expand(update, [&](ValueBuilder &builder, Value old) {
          return cloneUpdate(builder, update, old);
        });
      else if (auto atomic = dyn_cast<AtomicOp>(op);
               atomic && !isNative(atomic, target))
        expand(atomic, [&](ValueBuilder &builder, Value old) {
          return buildUpdate(builder, atomic, old);
        });
    }
  }
};
} // namespace
