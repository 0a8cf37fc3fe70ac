//===- SoftwareF64.cpp - f64 on a device that has none --------------------===//
//
// Sums, products, quotients and roots take the software library, as they do
// wherever a device is inexact. Here is what any device with f64 does by
// itself.
//
//===----------------------------------------------------------------------===//

#include "SoftwareF64.h"

#include "PTX/Support/FloatBits.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::simt;
using ptx::FloatBits;
using ptx::FloatFormat;
using ptx::Int;
using ptx::select;

Value simt::widenInIntegers(const FloatBits &x, Type type) {
  const FloatFormat &from = x.format;
  FloatFormat to(type);
  // A subnormal moves up until its leading bit is the lowest of the exponent.
  int exponentBits = static_cast<int>(from.width) - 1 - from.fractionBits;
  Int magnitude = x.magnitude();
  Int lift =
      (magnitude.countLeadingZeros() - exponentBits).max(0, /*isSigned=*/true) &
      (from.width - 1);
  Int aligned = (magnitude << lift).zext(to.width)
                << (to.fractionBits - from.fractionBits);
  Int rebias = (lift.like(to.bias - from.bias) - lift).zext(to.width)
               << to.fractionBits;
  Int number = select(magnitude.eq(0), 0, aligned + rebias);
  Int result = select(x.isFinite(), number, aligned | to.infinity);
  Int sign = x.sign().zext(to.width) << (to.width - from.width);
  return ptx::fromBits(sign | result, type);
}

static Int getExponent(const FloatBits &x) {
  return x.magnitude().lshr(x.format.fractionBits).trunc(32) - x.format.bias;
}

Value simt::roundInIntegers(const FloatBits &x, Rounding rounding) {
  const FloatFormat &format = x.format;
  Int magnitude = x.magnitude();
  Int exponent = getExponent(x);
  Int dropped =
      exponent.like(format.fractionBits) - exponent.umin(format.fractionBits);
  Int mask = (magnitude.like(1) << dropped) - 1;

  // Any carry out of the fraction raises the exponent, as it should.
  Int increment = magnitude.like(0);
  Int reachesOne(magnitude.getBuilder(), 1, 0);
  if (rounding == Rounding::Nearest) {
    increment = (mask + (magnitude.lshr(dropped) & 1)).lshr(1);
    reachesOne = magnitude.ugt(format.powerOfTwo(-1));
  } else if (rounding != Rounding::Zero) {
    Int isOutward = x.isNegative() ^ (rounding == Rounding::Up);
    increment = select(isOutward, mask, 0);
    reachesOne = isOutward & magnitude.ne(0);
  }
  Int belowOne = select(reachesOne, magnitude.like(format.powerOfTwo(0)), 0);
  return x.withMagnitude(
      select(exponent.slt(0), belowOne, (magnitude + increment) & ~mask));
}

Value simt::truncateInIntegers(const FloatBits &x, unsigned width,
                               bool isSigned) {
  const FloatFormat &format = x.format;
  int top = static_cast<int>(format.width) - 1;
  Int exponent = getExponent(x);
  Int significand = (x.bits << (top - format.fractionBits)) | format.signBit;
  Int magnitude =
      significand.lshr((exponent.like(top) - exponent) & top).trunc(width);
  Int isZero = exponent.slt(0) | x.isNaN();
  Int fits = exponent.slt(isSigned ? width - 1 : width);
  if (!isSigned)
    return select(isZero | x.isNegative(), 0, select(fits, magnitude, -1));
  Int ifNegative = select(fits, -magnitude, llvm::minIntN(width));
  Int ifPositive = select(fits, magnitude, llvm::maxIntN(width));
  return select(isZero, 0, select(x.isNegative(), ifNegative, ifPositive));
}

static bool computesInF64(Operation *op) {
  auto isF64 = [](Type type) { return getElementTypeOrSelf(type).isF64(); };
  return isa<arith::ArithFastMathInterface, arith::FPToSIOp, arith::FPToUIOp,
             arith::SIToFPOp, arith::UIToFPOp>(op) &&
         (llvm::any_of(op->getOperandTypes(), isF64) ||
          llvm::any_of(op->getResultTypes(), isF64));
}

/// The op of `simt` that does to the scalars `x` what `op` does; null if there
/// is none.
static Value createExactOp(ImplicitLocOpBuilder &builder, Operation *op,
                           ValueRange x) {
  Type type = getElementTypeOrSelf(op->getResult(0));
  // The argument only carries the type of the op to create.
  auto as = [&](auto tag) {
    return [&](Operation *) -> Value {
      return decltype(tag)::create(builder, type, x);
    };
  };
  auto roundTo = [&](Rounding rounding) {
    return [&, rounding](Operation *) -> Value {
      return FRoundOp::create(builder, x[0], rounding);
    };
  };
  return llvm::TypeSwitch<Operation *, Value>(op)
      .Case<arith::AddFOp>(as(FAddOp()))
      .Case<arith::DivFOp>(as(FDivOp()))
      .Case<arith::ExtFOp, arith::TruncFOp>(as(FConvertOp()))
      .Case<arith::MaxNumFOp>(as(FMaxOp()))
      .Case<arith::MinNumFOp>(as(FMinOp()))
      .Case<arith::MulFOp>(as(FMulOp()))
      .Case<math::FmaOp>(as(FmaOp()))
      .Case<math::SqrtOp>(as(FSqrtOp()))
      .Case<math::CeilOp>(roundTo(Rounding::Up))
      .Case<math::FloorOp>(roundTo(Rounding::Down))
      .Case<math::RoundEvenOp>(roundTo(Rounding::Nearest))
      .Case<math::TruncOp>(roundTo(Rounding::Zero))
      .Case([&](arith::SubFOp) {
        return FAddOp::create(builder, x[0],
                              arith::NegFOp::create(builder, x[1]));
      })
      .Case<arith::SIToFPOp, arith::UIToFPOp>([&](auto) {
        bool isSigned = isa<arith::SIToFPOp>(op);
        return IntToFloatOp::create(builder, type,
                                    Int(builder, x[0]).resize(64, isSigned),
                                    Rounding::Nearest, isSigned);
      })
      .Case<arith::FPToSIOp, arith::FPToUIOp>([&](auto) -> Value {
        Int whole(builder, FloatToIntOp::create(builder, builder.getI64Type(),
                                                x[0], Rounding::Zero,
                                                isa<arith::FPToSIOp>(op)));
        return whole.trunc(type.getIntOrFloatBitWidth());
      })
      .Default(Value());
}

LogicalResult simt::replaceNativeF64(Operation *root) {
  WalkResult walk = root->walk([](Operation *op) {
    if (!computesInF64(op) ||
        isa<arith::CmpFOp, arith::NegFOp, math::AbsFOp>(op))
      return WalkResult::advance();
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    bool isKnown = true;
    Value exact =
        ptx::mapElements(builder, op->getOperands(), [&](ValueRange elements) {
          Value element = createExactOp(builder, op, elements);
          isKnown = element != nullptr;
          return isKnown ? element : elements.front();
        });
    if (!isKnown) {
      op->emitOpError("has no software form, and the target has no f64");
      return WalkResult::interrupt();
    }
    op->getResult(0).replaceAllUsesWith(exact);
    op->erase();
    return WalkResult::advance();
  });
  return failure(walk.wasInterrupted());
}
