//===- SplitAccesses.cpp - Access memory by words -------------------------===//

#include "PTX/Dialect/SIMT/IR/TargetDescription.h"
#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "Utils/PassDetail.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include <map>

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

/// No other thread writes the rest of the word.
static void storePartOfWord(ValueBuilder &builder, StoreOp op, unsigned size) {
  auto [address, shift] = builder.locateInWord(op.getAddress());
  Value bits =
      builder.placeField(builder.extractBytes(op.getValue(), 0, size), shift);
  Value word = LoadOp::create(builder, bits.getType(), Space::Local, address);
  word = builder.clearField(word, shift, 8 * size);
  StoreOp::create(builder, Space::Local, address,
                  builder.wrap(word) | builder.wrap(bits));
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

/// Makes each of `accesses` move a word, or, if `mayBeWide` and all of them do
/// already, 16 bytes.
static void splitAccesses(ArrayRef<AccessOpInterface> accesses,
                          bool mayBeWide) {
  mayBeWide = mayBeWide && llvm::all_of(accesses, [](AccessOpInterface access) {
                return getSizeInBytes(access.getAccessedType()) == 16;
              });
  for (Operation *op : accesses) {
    Type unit = IntegerType::get(op->getContext(), 32);
    if (mayBeWide)
      unit = VectorType::get({4}, unit);
    if (auto load = dyn_cast<LoadOp>(op))
      splitLoad(load, unit);
    else
      splitStore(cast<StoreOp>(op), unit);
  }
}

namespace {
struct SplitAccessesPass
    : CoreFormPass<simt::impl::SplitAccessesPassBase<SplitAccessesPass>,
                   ControlFlow::MayBeStructured> {
  LogicalResult transform() override {
    func::FuncOp function = getOperation();
    TargetDescription target = TargetDescription::lookup(function);
    std::map<Space, SmallVector<AccessOpInterface>> accesses;
    function.walk([&](Operation *op) {
      if (!isa<LoadOp, StoreOp>(op))
        return;
      auto access = cast<AccessOpInterface>(op);
      accesses[access.getSpace()].push_back(access);
    });
    splitAccesses(accesses[Space::Param], /*mayBeWide=*/false);
    if (!target.genericPointers)
      splitAccesses(accesses[Space::Local], /*mayBeWide=*/true);
    if (target.aliasedShared)
      return success();
    for (AccessOpInterface access : accesses[Space::Shared])
      if (isa<StoreOp>(*access) && getSizeInBytes(access.getAccessedType()) < 4)
        return emitMissingPass(access, "--simt-make-accesses-atomic");
    splitAccesses(accesses[Space::Shared], /*mayBeWide=*/false);
    return success();
  }
};
} // namespace
