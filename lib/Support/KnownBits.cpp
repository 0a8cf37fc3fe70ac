//===- KnownBits.cpp - The known bits of arith values ---------------------===//

#include "PTX/Support/KnownBits.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using llvm::KnownBits;

KnownBits ptx::getUnknownBits(Type type) {
  if (auto integer = dyn_cast<IntegerType>(type))
    return KnownBits(integer.getWidth());
  return KnownBits(type.isIndex() ? IndexType::kInternalStorageBitWidth : 1);
}

KnownBits ptx::inferKnownBits(OpResult result,
                              function_ref<KnownBits(unsigned)> ofOperand) {
  KnownBits unknown = getUnknownBits(result.getType());
  if (!result.getType().isIntOrIndex())
    return unknown;
  unsigned width = unknown.getBitWidth();
  auto of = ofOperand;
  return TypeSwitch<Operation *, KnownBits>(result.getOwner())
      .Case([](arith::ConstantOp constant) {
        return KnownBits::makeConstant(
            cast<IntegerAttr>(constant.getValue()).getValue());
      })
      .Case([&](arith::AddIOp) { return KnownBits::add(of(0), of(1)); })
      .Case([&](arith::SubIOp) { return KnownBits::sub(of(0), of(1)); })
      .Case([&](arith::MulIOp) { return KnownBits::mul(of(0), of(1)); })
      .Case([&](arith::AndIOp) { return of(0) & of(1); })
      .Case([&](arith::OrIOp) { return of(0) | of(1); })
      .Case([&](arith::XOrIOp) { return of(0) ^ of(1); })
      .Case([&](arith::ShLIOp) { return KnownBits::shl(of(0), of(1)); })
      .Case([&](arith::ShRUIOp) { return KnownBits::lshr(of(0), of(1)); })
      .Case([&](arith::ShRSIOp) { return KnownBits::ashr(of(0), of(1)); })
      .Case([&](arith::RemUIOp) { return KnownBits::urem(of(0), of(1)); })
      .Case([&](arith::ExtSIOp) { return of(0).sext(width); })
      .Case<arith::ExtUIOp, arith::IndexCastUIOp, arith::TruncIOp>(
          [&](auto) { return of(0).zextOrTrunc(width); })
      .Case([&](arith::SelectOp) { return of(1).intersectWith(of(2)); })
      .Default(unknown);
}

static KnownBits computeKnownBits(Value value, unsigned depth) {
  constexpr unsigned kMaxDepth = 6;
  auto result = dyn_cast<OpResult>(value);
  if (!result ||
      (depth == kMaxDepth && result.getOwner()->getNumOperands() != 0))
    return ptx::getUnknownBits(value.getType());
  return ptx::inferKnownBits(result, [&](unsigned index) {
    return computeKnownBits(result.getOwner()->getOperand(index), depth + 1);
  });
}

KnownBits ptx::computeKnownBits(Value value) {
  return ::computeKnownBits(value, /*depth=*/0);
}
