//===- BufferSpaces.cpp - Keep a read-only space in a buffer --------------===//

#include "BufferSpaces.h"

#include "Utils/PassDetail.h"

using namespace mlir;
using namespace mlir::simt;

void simt::moveSpaceToBuffer(Operation *op, Space space, HiddenKind buffer,
                             uint64_t size) {
  ValueBuilder builder(op);
  auto toGlobal = [&](Value address) {
    ptx::Int start = builder.wrap(HiddenArgumentOp::create(builder, buffer));
    return start + builder.wrap(address).zext(64);
  };
  auto toOffset = [&](Value generic) {
    return builder.wrap(generic) -
           builder.wrap(HiddenArgumentOp::create(builder, buffer));
  };

  if (auto load = dyn_cast<LoadOp>(op); load && load.getSpace() == space) {
    cast<AccessOpInterface>(op).redirect(Space::Global,
                                         toGlobal(load.getAddress()));
    load.setInvariant(true);
  } else if (auto to = dyn_cast<ToGenericOp>(op);
             to && to.getSpace() == space) {
    replaceAndErase(op, toGlobal(to.getAddress()));
  } else if (auto from = dyn_cast<FromGenericOp>(op);
             from && from.getSpace() == space) {
    replaceAndErase(op, toOffset(from.getGeneric()).trunc(32));
  } else if (auto is = dyn_cast<IsSpaceOp>(op); is && is.getSpace() == space) {
    replaceAndErase(op,
                    toOffset(is.getGeneric()).ult(static_cast<int64_t>(size)));
  }
}
