//===- Alignment.cpp - Integers that are known multiples ------------------===//

#include "PTX/Dialect/SIMT/Analysis/Alignment.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

constexpr unsigned kMaxDepth = 6;

/// How many of the lowest bits are sure to be zero.
static unsigned countLowZeros(Value value, unsigned depth) {
  APInt constant;
  if (matchPattern(value, m_ConstantInt(&constant)))
    return constant.countr_zero();
  Operation *op = value.getDefiningOp();
  if (!op || depth == kMaxDepth)
    return 0;
  auto of = [&](unsigned operand) {
    return countLowZeros(op->getOperand(operand), depth + 1);
  };
  return TypeSwitch<Operation *, unsigned>(op)
      .Case<arith::AddIOp, arith::SubIOp, arith::OrIOp, arith::XOrIOp>(
          [&](auto) { return std::min(of(0), of(1)); })
      .Case([&](arith::AndIOp) { return std::max(of(0), of(1)); })
      .Case([&](arith::MulIOp) { return of(0) + of(1); })
      .Case([&](arith::SelectOp) { return std::min(of(1), of(2)); })
      .Case([&](arith::ShLIOp shift) {
        bool isKnown = matchPattern(shift.getRhs(), m_ConstantInt(&constant));
        auto amount =
            static_cast<unsigned>(isKnown ? constant.getLimitedValue(64) : 0);
        return of(0) + amount;
      })
      .Default(0U);
}

bool simt::isKnownMultiple(Value value, uint32_t alignment) {
  return countLowZeros(value, /*depth=*/0) >= llvm::Log2_32(alignment);
}
