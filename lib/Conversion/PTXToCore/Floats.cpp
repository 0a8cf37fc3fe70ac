//===- Floats.cpp - Modifiers of float instructions -----------------------===//

#include "Floats.h"

#include "PTX/Dialect/PTX/IR/PTXDialect.h"
#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Support/FloatBits.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::ptx;

simt::Rounding ptx::getDirection(std::optional<Rounding> rounding) {
  switch (rounding.value_or(Rounding::Rn)) {
  case Rounding::Rn:
  case Rounding::Rni:
    return simt::Rounding::Nearest;
  case Rounding::Rz:
  case Rounding::Rzi:
    return simt::Rounding::Zero;
  case Rounding::Rm:
  case Rounding::Rmi:
    return simt::Rounding::Down;
  case Rounding::Rp:
  case Rounding::Rpi:
    return simt::Rounding::Up;
  default:
    llvm_unreachable("the conversions that have the other modes handle them");
  }
}

static bool targetsFirstGeneration(Operation *op) {
  auto words = op->getParentOfType<ModuleOp>()->getAttrOfType<ArrayAttr>(
      PTXDialect::targetAttrName);
  return words &&
         llvm::any_of(words.getAsValueRange<StringAttr>(), [](StringRef word) {
           return word.drop_back() == "sm_1";
         });
}

bool ptx::flushes(Operation *op, bool ftz, Type type) {
  return ftz ||
         (getElementTypeOrSelf(type).isF32() && targetsFirstGeneration(op));
}

Value ptx::applyFtz(Emitter &emit, Value value, bool ftz) {
  return ftz ? simt::FlushOp::create(emit, value) : value;
}

Value ptx::applySat(Emitter &emit, Value value) {
  // As unsigned integers, NaNs and negative numbers lie above infinity.
  FloatBits x(emit, value);
  return x.with(select(x.bits.ugt(x.format.infinity), 0,
                       x.bits.umin(x.format.powerOfTwo(0))));
}

/// Both halves at once. A NaN keeps its bits.
static Value applyReluToPair(Emitter &emit, Value pair) {
  constexpr int64_t kBothHalves = 0x00010001;
  FloatFormat format(getElementTypeOrSelf(pair));
  Int bits = emit(pair);
  Int isNaN = (bits & (format.magnitudeMask * kBothHalves)) +
              (format.magnitudeMask - format.infinity) * kBothHalves;
  Int isNegative = bits & ~isNaN & (kBothHalves << 15);
  return emit.bitcast(bits & ~(isNegative.lshr(15) * 0xffff), pair.getType());
}

Value ptx::applyRelu(Emitter &emit, Value value) {
  if (isa<VectorType>(value.getType()))
    return applyReluToPair(emit, value);
  FloatBits x(emit, value);
  return x.with(select(x.isNaN(), x.format.magnitudeMask,
                       x.bits.max(0, /*isSigned=*/true)));
}
