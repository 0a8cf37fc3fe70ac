//===- Integer.cpp - Integer arithmetic -----------------------------------===//

#include "Families.h"
#include "Lowering.h"
#include "PTX/Dialect/PTX/IR/ArithmeticOps.h"
#include "PTX/Dialect/PTX/IR/IntegerOps.h"
#include "PTX/Dialect/SIMT/IR/SIMT.h"

using namespace mlir;
using namespace mlir::ptx;

static bool isPacked(DataType type) {
  return type == DataType::U16x2 || type == DataType::S16x2;
}

template <typename OpT>
static bool isIntegerForm(OpT op) {
  return isInteger(op.getDtype());
}

/// Applies `combine` to the operands, or to each pair of their halves. It gets
/// a half at the top of a word, where it overflows and compares as it should.
template <typename OpT>
static Value mapLanes(OpT op, Emitter &emit,
                      function_ref<Int(const Int &, const Int &)> combine) {
  Int a = emit(op.getA()), b = emit(op.getB());
  if (!isPacked(op.getDtype()))
    return combine(a, b);
  Int lowOfA = a << 16, lowOfB = b << 16;
  Int low = combine(lowOfA, lowOfB);
  // One cleared lower half keeps a sum from carrying.
  Int high = combine(std::is_same_v<OpT, AddOp> ? a & ~0xffff : a, b);
  return emit.bitcast(
      simt::PermuteBytesOp::create(emit, low, high, emit.word(0x7632)),
      op.getType());
}

/// `result`, or the limit on the side of `a` if the top bit of `overflow` is
/// set.
static Int saturate(const Int &result, const Int &a, const Int &overflow) {
  Int limit = a.ashr(31) ^ INT32_MAX;
  return select(overflow.slt(0), limit, result);
}

static Int addSaturating(const Int &a, const Int &b) {
  Int sum = a + b, changed = sum ^ a;
  return saturate(sum, a, changed & (sum ^ b));
}

static Lowered lowerAdd(AddOp op, Emitter &emit) {
  return mapLanes(op, emit, [&](const Int &a, const Int &b) {
    return op.getSat() ? addSaturating(a, b) : a + b;
  });
}

static Lowered lowerSub(SubOp op, Emitter &emit) {
  Int a = emit(op.getA()), b = emit(op.getB());
  if (!op.getSat())
    return a - b;
  Int difference = a - b, changed = difference ^ a;
  return saturate(difference, a, changed & (a ^ b));
}

template <typename OpT>
static Lowered lowerExtremum(OpT op, Emitter &emit) {
  bool isSigned = ptx::isSigned(op.getDtype());
  return mapLanes(op, emit, [&](const Int &a, const Int &b) {
    Int result =
        std::is_same_v<OpT, MinOp> ? a.min(b, isSigned) : a.max(b, isSigned);
    return op.getRelu() ? result.max(0, isSigned) : result;
  });
}

static Lowered lowerNeg(NegOp op, Emitter &emit) { return -emit(op.getA()); }

static Lowered lowerAbs(AbsOp op, Emitter &emit) {
  Int a = emit(op.getA());
  return a.max(-a, /*isSigned=*/true);
}

static Lowered lowerSad(SadOp op, Emitter &emit) {
  Int a = emit(op.getA()), b = emit(op.getB());
  Int larger = a.max(b, isSigned(op.getDtype()));
  return larger - a.min(b, isSigned(op.getDtype())) + emit(op.getC());
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

template <typename OpT>
static Int multiply(OpT op, MulMode mode, Emitter &emit) {
  Int a = emit(op.getA()), b = emit(op.getB());
  unsigned width = a.getWidth();
  bool isSignedProduct = isSigned(op.getDtype());
  if (mode == MulMode::Lo)
    return a * b;
  if (mode == MulMode::Hi && width >= 32)
    return emit(isSignedProduct
                    ? arith::MulSIExtendedOp::create(emit, a, b).getHigh()
                    : arith::MulUIExtendedOp::create(emit, a, b).getHigh());
  Int wide = a.resize(2 * width, isSignedProduct);
  wide = wide * b.resize(2 * width, isSignedProduct);
  return mode == MulMode::Wide ? wide : wide.lshr(width).trunc(width);
}

template <typename OpT>
static Int multiply24(OpT op, Emitter &emit) {
  bool isSignedProduct = isSigned(op.getDtype());
  Int a = emit(op.getA()).field(0, 24, isSignedProduct);
  Int b = emit(op.getB()).field(0, 24, isSignedProduct);
  if (op.getMode() == MulMode::Lo)
    return a * b;
  Int wide = a.sext(64);
  return (wide * b.sext(64)).lshr(16).trunc(32);
}

template <typename OpT>
static Int accumulate(OpT op, const Int &product, Emitter &emit) {
  Int c = emit(op.getC());
  return op.getSat() ? addSaturating(product, c) : product + c;
}

static Lowered lowerMul(MulOp op, Emitter &emit) {
  return multiply(op, op.getMode().value_or(MulMode::Lo), emit);
}

static Lowered lowerMad(MadOp op, Emitter &emit) {
  return accumulate(op, multiply(op, op.getMode().value_or(MulMode::Lo), emit),
                    emit);
}

static Lowered lowerMul24(Mul24Op op, Emitter &emit) {
  return multiply24(op, emit);
}

static Lowered lowerMad24(Mad24Op op, Emitter &emit) {
  return accumulate(op, multiply24(op, emit), emit);
}

static Lowered lowerDp4a(Dp4aOp op, Emitter &emit) {
  return simt::Dot4Op::create(emit, op.getA(), op.getB(), op.getC(),
                              isSigned(op.getAtype()), isSigned(op.getBtype()));
}

static Lowered lowerDp2a(Dp2aOp op, Emitter &emit) {
  Int a = emit(op.getA()), b = emit(op.getB()), sum = emit(op.getC());
  unsigned firstByte = op.getMode() == MulMode::Hi ? 2 : 0;
  for (unsigned half : {0, 1}) {
    Int factor = a.field(16 * half, 16, isSigned(op.getAtype()));
    sum = sum +
          factor * b.field(8 * (firstByte + half), 8, isSigned(op.getBtype()));
  }
  return sum;
}

//===----------------------------------------------------------------------===//
// Division
//===----------------------------------------------------------------------===//

/// A CPU traps on a divisor of 0, and of -1 if the quotient overflows, so both
/// divide by 1 instead. PTX leaves division by zero open; it gives all ones.
template <typename OpT, typename UnsignedOpT>
static Lowered lowerDivision(OpT op, Emitter &emit) {
  Int a = emit(op.getA()), b = emit(op.getB());
  Int isZero = b.eq(0);
  if (!isSigned(op.getDtype())) {
    Int divisor = b.max(1, /*isSigned=*/false);
    return select(isZero, -1, emit(UnsignedOpT::create(emit, a, divisor)));
  }
  Int isMinusOne = b.eq(-1);
  Int divisor = select(isZero | isMinusOne, 1, b);
  Int quotient = emit(arith::DivSIOp::create(emit, a, divisor));
  // Vulkan leaves the remainder of negative numbers undefined.
  Int result = std::is_same_v<OpT, DivOp> ? select(isMinusOne, -a, quotient)
                                          : a - quotient * divisor;
  return select(isZero, -1, result);
}

//===----------------------------------------------------------------------===//
// Carry chains
//===----------------------------------------------------------------------===//

/// Adds a word at a time, with `~b` for `b` if `complement`.
static Lowered addWithCarry(const Int &a, const Int &b, Value carry,
                            bool complement = false) {
  Int sum = a.like(0);
  for (unsigned first = 0; first < a.getWidth(); first += 32) {
    Int lhs = a.lshr(first).trunc(32), rhs = b.lshr(first).trunc(32);
    auto word = simt::AddWithCarryOp::create(a.getBuilder(), lhs, rhs, carry,
                                             complement);
    sum = sum.withField(first, 32, {a.getBuilder(), word.getSum()});
    carry = word.getCarryOut();
  }
  return {sum, carry};
}

/// As in NVIDIA's hardware, the flag holds the carry of `a + ~b + 1`, which is
/// the opposite of the borrow. That shows only in chains that mix the two.
static Lowered subtractWithCarry(const Int &a, const Int &b, const Int &carry) {
  return addWithCarry(a, b, carry, /*complement=*/true);
}

static Lowered lowerAddCC(AddCCOp op, Emitter &emit) {
  return addWithCarry(emit(op.getA()), emit(op.getB()), emit.constant(1, 0));
}

static Lowered lowerAddc(AddcOp op, Emitter &emit) {
  return addWithCarry(emit(op.getA()), emit(op.getB()), emit(op.getCarryIn()));
}

static Lowered lowerSubCC(SubCCOp op, Emitter &emit) {
  return subtractWithCarry(emit(op.getA()), emit(op.getB()),
                           emit.constant(1, 1));
}

static Lowered lowerSubc(SubcOp op, Emitter &emit) {
  return subtractWithCarry(emit(op.getA()), emit(op.getB()),
                           emit(op.getCarryIn()));
}

static Lowered lowerMadCC(MadCCOp op, Emitter &emit) {
  return addWithCarry(multiply(op, op.getMode(), emit), emit(op.getC()),
                      emit.constant(1, 0));
}

static Lowered lowerMadc(MadcOp op, Emitter &emit) {
  return addWithCarry(multiply(op, op.getMode(), emit), emit(op.getC()),
                      emit(op.getCarryIn()));
}

void ptx::populateIntegerPatterns(RewritePatternSet &patterns) {
  addLowering(patterns, lowerAdd, isIntegerForm);
  addLowering(patterns, lowerSub, isIntegerForm);
  addLowering(patterns, lowerExtremum<MinOp>, isIntegerForm);
  addLowering(patterns, lowerExtremum<MaxOp>, isIntegerForm);
  addLowering(patterns, lowerNeg, isIntegerForm);
  addLowering(patterns, lowerAbs, isIntegerForm);
  addLowering(patterns, lowerSad);
  addLowering(patterns, lowerMul, isIntegerForm);
  addLowering(patterns, lowerMad, isIntegerForm);
  addLowering(patterns, lowerMul24);
  addLowering(patterns, lowerMad24);
  addLowering(patterns, lowerDp4a);
  addLowering(patterns, lowerDp2a);
  addLowering(patterns, lowerDivision<DivOp, arith::DivUIOp>, isIntegerForm);
  addLowering(patterns, lowerDivision<RemOp, arith::RemUIOp>);
  addLowering(patterns, lowerAddCC);
  addLowering(patterns, lowerAddc);
  addLowering(patterns, lowerSubCC);
  addLowering(patterns, lowerSubc);
  addLowering(patterns, lowerMadCC);
  addLowering(patterns, lowerMadc);
}
