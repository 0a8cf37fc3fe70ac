//===- Accesses.cpp - Treat all memory accesses alike ---------------------===//

#include "Accesses.h"

#include "PassDetail.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::simt;

std::pair<Value, int64_t> simt::splitConstantOffset(Value address) {
  APInt offset;
  auto sum = address.getDefiningOp<arith::AddIOp>();
  if (sum && matchPattern(sum.getRhs(), m_ConstantInt(&offset)))
    return {sum.getLhs(), offset.getSExtValue()};
  return {address, 0};
}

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
