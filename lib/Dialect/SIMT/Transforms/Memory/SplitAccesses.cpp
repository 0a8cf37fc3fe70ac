//===- SplitAccesses.cpp - Access memory by words -------------------------===//

#include "PTX/Dialect/SIMT/IR/TargetDescription.h"
#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "Utils/Accesses.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::simt {
#define GEN_PASS_DEF_SPLITACCESSESPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

static void splitLoad(LoadOp op, Type unit) {
  if (op.getType() == unit)
    return;
  ValueBuilder builder(op);
  auto load = [&](Value address) -> Value {
    return LoadOp::create(builder, unit, op.getSpace(), address,
                          op.getScopeAttr(), op.getInvariant());
  };
  unsigned size = getSizeInBytes(op.getType());
  SmallVector<Value> pieces;
  if (size < getSizeInBytes(unit)) {
    auto [address, shift] = builder.locateInWord(op.getAddress());
    pieces.push_back(builder.extractField(load(address), shift, 8 * size));
  } else {
    for (unsigned offset = 0; offset < size; offset += getSizeInBytes(unit))
      pieces.push_back(load(builder.wrap(op.getAddress()) + offset));
  }
  replaceAndErase(op, builder.concatenate(pieces, op.getType()));
}

static void storePartOfWord(ValueBuilder &builder, StoreOp op, unsigned size) {
  auto [address, shift] = builder.locateInWord(op.getAddress());
  Value bits =
      builder.placeField(builder.extractBytes(op.getValue(), 0, size), shift);
  if (op.getSpace() == Space::Local) {
    Value word = LoadOp::create(builder, bits.getType(), Space::Local, address);
    word = builder.clearField(word, shift, 8 * size);
    StoreOp::create(builder, Space::Local, address,
                    builder.wrap(word) | builder.wrap(bits));
    return;
  }
  // Other threads may be writing the rest of the word.
  Value keep = builder.clearField(builder.word(UINT32_MAX), shift, 8 * size);
  AtomicOp::create(builder, AtomicKind::And, op.getSpace(), address, keep,
                   Scope::Block);
  AtomicOp::create(builder, AtomicKind::Or, op.getSpace(), address, bits,
                   Scope::Block);
}

static void splitStore(StoreOp op, Type unit) {
  Value value = op.getValue();
  if (value.getType() == unit)
    return;
  ValueBuilder builder(op);
  unsigned size = getSizeInBytes(value.getType());
  if (size < getSizeInBytes(unit)) {
    storePartOfWord(builder, op, size);
  } else if (size == getSizeInBytes(unit)) {
    StoreOp::create(builder, op.getSpace(), op.getAddress(),
                    builder.concatenate(value, unit), op.getScopeAttr());
  } else {
    for (unsigned offset = 0; offset < size; offset += 4)
      StoreOp::create(
          builder, op.getSpace(), builder.wrap(op.getAddress()) + offset,
          builder.extractBytes(value, offset, 4), op.getScopeAttr());
  }
  op.erase();
}

/// Makes every load and store in `space` move a word, or, if `mayBeWide` and
/// all of them do already, 16 bytes.
static void splitAccesses(func::FuncOp function, Space space, bool mayBeWide) {
  SmallVector<Operation *> accesses;
  auto collect = [&](auto access) {
    if (access.getSpace() != space)
      return;
    accesses.push_back(access);
    mayBeWide &= getSizeInBytes(access.getValue().getType()) == 16;
  };
  function.walk([&](Operation *op) {
    TypeSwitch<Operation *>(op).Case<LoadOp, StoreOp>(collect);
  });

  Type unit = IntegerType::get(function.getContext(), 32);
  if (mayBeWide)
    unit = VectorType::get({4}, unit);
  for (Operation *op : accesses) {
    if (auto load = dyn_cast<LoadOp>(op))
      splitLoad(load, unit);
    else
      splitStore(cast<StoreOp>(op), unit);
  }
}

namespace {
struct SplitAccessesPass
    : simt::impl::SplitAccessesPassBase<SplitAccessesPass> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    TargetDescription target = TargetDescription::lookup(function);
    splitAccesses(function, Space::Param, /*mayBeWide=*/false);
    if (!target.genericPointers)
      splitAccesses(function, Space::Local, /*mayBeWide=*/true);
    if (!target.aliasedShared)
      splitAccesses(function, Space::Shared, /*mayBeWide=*/false);
  }
};
} // namespace
