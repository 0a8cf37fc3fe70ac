//===- BufferSpaces.cpp - Keep a read-only space in a buffer --------------===//

#include "BufferSpaces.h"

#include "Utils/PassDetail.h"

using namespace mlir;
using namespace mlir::simt;

void simt::moveSpaceToBuffer(Operation *op, Space space, HiddenKind buffer,
                             uint64_t size, int64_t firstAddress) {
  ValueBuilder builder(op);
  auto getStart = [&] {
    return builder.wrap(HiddenArgumentOp::create(builder, buffer));
  };
  // Only a pointer that is not followed can lie below the start.
  auto toGlobal = [&](Value address, bool mayBeNegative) {
    ptx::Int origin = getStart() - firstAddress;
    return origin + builder.wrap(address).resize(64, mayBeNegative);
  };
  auto toOffset = [&](Value generic) {
    return builder.wrap(generic) - getStart();
  };

  if (auto load = dyn_cast<LoadOp>(op); load && load.getSpace() == space) {
    cast<AccessOpInterface>(op).redirect(
        Space::Global, toGlobal(load.getAddress(), /*mayBeNegative=*/false));
    load.setInvariant(true);
  } else if (auto to = dyn_cast<ToGenericOp>(op);
             to && to.getSpace() == space) {
    replaceAndErase(op, toGlobal(to.getAddress(), /*mayBeNegative=*/true));
  } else if (auto from = dyn_cast<FromGenericOp>(op);
             from && from.getSpace() == space) {
    replaceAndErase(op, toOffset(from.getGeneric()).trunc(32) + firstAddress);
  } else if (auto is = dyn_cast<IsSpaceOp>(op); is && is.getSpace() == space) {
    replaceAndErase(op,
                    toOffset(is.getGeneric()).ult(static_cast<int64_t>(size)));
  }
}
