//===- MakeAccessesAtomic.cpp - Races by way of whole words ---------------===//

#include "Utils/CodeBuilder.h"
#include "Utils/PassDetail.h"

namespace mlir::simt {
#define GEN_PASS_DEF_MAKEACCESSESATOMICPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

/// Writes `bits`, which are fewer than a word, by compare and swap.
static void storeBySwap(CodeBuilder &builder, StoreOp op, Value bits) {
  auto update = AtomicUpdateOp::create(builder, bits.getType(), op.getSpace(),
                                       op.getAddress(),
                                       op.getScope().value_or(Scope::Block));
  OpBuilder::InsertionGuard guard(builder);
  builder.createBlock(&update.getUpdate(), {}, bits.getType(), op.getLoc());
  YieldOp::create(builder, bits);
}

/// The same without a loop, unless another thread writes the same bytes at the
/// same time. Then one of them must still win.
static void storeByMasks(CodeBuilder &builder, StoreOp op, Value bits) {
  unsigned width = bits.getType().getIntOrFloatBitWidth();
  auto [address, shift] = builder.locateInWord(op.getAddress());
  Value others = builder.clearField(builder.word(UINT32_MAX), shift, width);
  Value field = builder.placeField(bits, shift);
  builder.fetchAndUpdate(AtomicKind::And, op.getSpace(), address, others,
                         Scope::Block);
  Int old = builder.fetchAndUpdate(AtomicKind::Or, op.getSpace(), address,
                                   field, Scope::Block);
  Int stray = old & ~(builder.wrap(others) | builder.wrap(field));
  builder.ifThen(stray.ne(0), [&] { storeBySwap(builder, op, bits); });
}

static void rewriteStore(CodeBuilder &builder, StoreOp op) {
  unsigned size = getSizeInBytes(op.getValue().getType());
  builder.setInsertionPoint(op);
  builder.setLoc(op.getLoc());
  Value bits = builder.extractBytes(op.getValue(), 0, size);
  if (size >= 4)
    return op.getValueMutable().assign(bits);
  if (op.getScope())
    storeBySwap(builder, op, bits);
  else
    builder.insertBefore(op, [&] { storeByMasks(builder, op, bits); });
  op.erase();
}

static void rewriteLoad(LoadOp op) {
  ValueBuilder builder(op);
  auto load = [&](unsigned width, Value address) -> Value {
    return LoadOp::create(builder, builder.getIntegerType(width), op.getSpace(),
                          address, op.getScopeAttr(), /*invariant=*/false);
  };
  unsigned width = 8 * getSizeInBytes(op.getType());
  Value bits;
  if (width >= 32) {
    bits = load(width, op.getAddress());
  } else {
    auto [address, shift] = builder.locateInWord(op.getAddress());
    bits = builder.extractField(load(32, address), shift, width);
  }
  replaceAndErase(op, builder.concatenate(bits, op.getType()));
}

static bool needsRewrite(AccessOpInterface access,
                         const TargetDescription &target) {
  Type type = access.getAccessedType();
  unsigned size = getSizeInBytes(type);
  bool isShared = access.getSpace() == Space::Shared;
  // Where shared memory is words, other threads may write the rest of one.
  if (!access.getAtomicScope())
    return isShared && !target.aliasedShared && isa<StoreOp>(*access) &&
           size < 4;
  return (isShared || access.getSpace() == Space::Global) &&
         (size < 4 || (size <= 8 && !type.isInteger()));
}

namespace {
struct MakeAccessesAtomicPass
    : CoreFormPass<
          simt::impl::MakeAccessesAtomicPassBase<MakeAccessesAtomicPass>> {
  LogicalResult transform() override {
    func::FuncOp function = getOperation();
    TargetDescription target = TargetDescription::lookup(function);
    SmallVector<Operation *> accesses =
        collectBackwards<LoadOp, StoreOp>(function);
    llvm::erase_if(accesses, [&](Operation *op) {
      return !needsRewrite(cast<AccessOpInterface>(op), target);
    });
    if (accesses.empty())
      return unchanged();
    CodeBuilder builder(function);
    for (Operation *op : accesses) {
      if (auto load = dyn_cast<LoadOp>(op))
        rewriteLoad(load);
      else
        rewriteStore(builder, cast<StoreOp>(op));
    }
    return success();
  }
};
} // namespace
