//===- IntExpr.cpp - Integer expressions over arith -----------------------===//

#include "PTX/Support/IntExpr.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::ptx;
using arith::CmpIPredicate;
using llvm::KnownBits;

/// Looks at the defining op only, which is where masks and widenings are.
static KnownBits findKnownBits(Value value) {
  unsigned width = value.getType().getIntOrFloatBitWidth();
  KnownBits known(width);
  Operation *op = value.getDefiningOp();
  APInt constant, other;
  if (isa_and_nonnull<arith::ConstantOp>(op) &&
      matchPattern(op, m_ConstantInt(&constant)))
    return KnownBits::makeConstant(constant);
  if (isa_and_nonnull<arith::AndIOp>(op) &&
      matchPattern(op->getOperand(1), m_ConstantInt(&constant)))
    known.Zero = ~constant;
  else if (isa_and_nonnull<arith::ExtUIOp>(op))
    known.Zero.setBitsFrom(op->getOperand(0).getType().getIntOrFloatBitWidth());
  else if (isa_and_nonnull<arith::SelectOp>(op) &&
           matchPattern(op->getOperand(1), m_ConstantInt(&constant)) &&
           matchPattern(op->getOperand(2), m_ConstantInt(&other)))
    known = KnownBits::makeConstant(constant).intersectWith(
        KnownBits::makeConstant(other));
  return known;
}

Int::Int(ImplicitLocOpBuilder &builder, Value value)
    : Int(builder, value, findKnownBits(value)) {}

Int::Int(ImplicitLocOpBuilder &builder, const APInt &constant)
    : Int(builder, Value(), KnownBits::makeConstant(constant)) {}

Int::Int(ImplicitLocOpBuilder &builder, unsigned width, int64_t constant)
    : Int(builder, APInt(width, constant, /*isSigned=*/true,
                         /*implicitTrunc=*/true)) {}

Value Int::getValue() const {
  if (value)
    return value;
  return arith::ConstantOp::create(
      *builder, builder->getIntegerAttr(builder->getIntegerType(getWidth()),
                                        known.getConstant()));
}

std::optional<uint64_t> Int::getConstant() const {
  if (!known.isConstant())
    return std::nullopt;
  return known.getConstant().getZExtValue();
}

static Value materialize(const Int &argument) { return argument.getValue(); }
static Type materialize(Type argument) { return argument; }
static CmpIPredicate materialize(CmpIPredicate argument) { return argument; }

template <typename OpT, typename... Args>
Int Int::emit(const KnownBits &result, const Args &...arguments) const {
  if (result.isConstant())
    return {*builder, result.getConstant()};
  return {*builder, OpT::create(*builder, materialize(arguments)...), result};
}

//===----------------------------------------------------------------------===//
// Arithmetic and logic
//===----------------------------------------------------------------------===//

Int Int::operator+(const Operand &rhs) const {
  Int other = rhs.beside(*this);
  if (other.known.isZero() || known.isZero())
    return known.isZero() ? other : *this;
  return emit<arith::AddIOp>(KnownBits::add(known, other.known), *this, other);
}

Int Int::operator-(const Operand &rhs) const {
  Int other = rhs.beside(*this);
  if (other.known.isZero())
    return *this;
  return emit<arith::SubIOp>(KnownBits::sub(known, other.known), *this, other);
}

Int Int::operator*(const Operand &rhs) const {
  Int other = rhs.beside(*this);
  if (other.getConstant() == 1U || getConstant() == 1U)
    return getConstant() == 1U ? other : *this;
  return emit<arith::MulIOp>(KnownBits::mul(known, other.known), *this, other);
}

/// Whether every bit that `inner` may have is certain to be in `outer`.
static bool isSubset(const KnownBits &inner, const KnownBits &outer) {
  return (inner.Zero | outer.One).isAllOnes();
}

Int Int::operator&(const Operand &rhs) const {
  Int other = rhs.beside(*this);
  if (isSubset(known, other.known))
    return *this;
  if (isSubset(other.known, known))
    return other;
  return emit<arith::AndIOp>(known & other.known, *this, other);
}

Int Int::operator|(const Operand &rhs) const {
  Int other = rhs.beside(*this);
  if (isSubset(other.known, known))
    return *this;
  if (isSubset(known, other.known))
    return other;
  return emit<arith::OrIOp>(known | other.known, *this, other);
}

Int Int::operator^(const Operand &rhs) const {
  Int other = rhs.beside(*this);
  if (other.known.isZero() || known.isZero())
    return known.isZero() ? other : *this;
  return emit<arith::XOrIOp>(known ^ other.known, *this, other);
}

Int Int::operator~() const { return *this ^ -1; }
Int Int::operator-() const { return like(0) - *this; }

template <typename OpT, typename KnownFn>
Int Int::emitShift(const Operand &amount, KnownFn shiftKnown) const {
  Int count = amount.beside(*this).zext(getWidth());
  if (count.known.isZero())
    return *this;
  return emit<OpT>(shiftKnown(known, count.known), *this, count);
}

Int Int::operator<<(const Operand &amount) const {
  return emitShift<arith::ShLIOp>(amount, [](const auto &...arguments) {
    return KnownBits::shl(arguments...);
  });
}

Int Int::lshr(const Operand &amount) const {
  return emitShift<arith::ShRUIOp>(amount, [](const auto &...arguments) {
    return KnownBits::lshr(arguments...);
  });
}

Int Int::ashr(const Operand &amount) const {
  return emitShift<arith::ShRSIOp>(amount, [](const auto &...arguments) {
    return KnownBits::ashr(arguments...);
  });
}

Int Int::shr(const Operand &amount, bool isSigned) const {
  return isSigned ? ashr(amount) : lshr(amount);
}

//===----------------------------------------------------------------------===//
// Comparison and selection
//===----------------------------------------------------------------------===//

static std::optional<bool> decide(CmpIPredicate predicate, const KnownBits &lhs,
                                  const KnownBits &rhs) {
  // In the order of CmpIPredicate.
  static constexpr std::array kDeciders = {
      KnownBits::eq,  KnownBits::ne,  KnownBits::slt, KnownBits::sle,
      KnownBits::sgt, KnownBits::sge, KnownBits::ult, KnownBits::ule,
      KnownBits::ugt, KnownBits::uge};
  return kDeciders[llvm::to_underlying(predicate)](lhs, rhs);
}

Int Int::compare(CmpIPredicate predicate, const Operand &rhs) const {
  Int other = rhs.beside(*this);
  if (std::optional<bool> result = decide(predicate, known, other.known))
    return {*builder, 1, *result};
  return emit<arith::CmpIOp>(KnownBits(1), predicate, *this, other);
}

Int Int::eq(const Operand &rhs) const {
  return compare(CmpIPredicate::eq, rhs);
}
Int Int::ne(const Operand &rhs) const {
  return compare(CmpIPredicate::ne, rhs);
}
Int Int::ult(const Operand &rhs) const {
  return compare(CmpIPredicate::ult, rhs);
}
Int Int::ugt(const Operand &rhs) const {
  return compare(CmpIPredicate::ugt, rhs);
}
Int Int::slt(const Operand &rhs) const {
  return compare(CmpIPredicate::slt, rhs);
}
Int Int::sgt(const Operand &rhs) const {
  return compare(CmpIPredicate::sgt, rhs);
}

Int Int::min(const Operand &rhs, bool isSigned) const {
  Int other = rhs.beside(*this);
  if (std::optional<bool> isLess =
          decide(isSigned ? CmpIPredicate::sle : CmpIPredicate::ule, known,
                 other.known))
    return *isLess ? *this : other;
  if (isSigned)
    return emit<arith::MinSIOp>(KnownBits::smin(known, other.known), *this,
                                other);
  return emit<arith::MinUIOp>(KnownBits::umin(known, other.known), *this,
                              other);
}

Int Int::max(const Operand &rhs, bool isSigned) const {
  Int other = rhs.beside(*this);
  if (std::optional<bool> isGreater =
          decide(isSigned ? CmpIPredicate::sge : CmpIPredicate::uge, known,
                 other.known))
    return *isGreater ? *this : other;
  if (isSigned)
    return emit<arith::MaxSIOp>(KnownBits::smax(known, other.known), *this,
                                other);
  return emit<arith::MaxUIOp>(KnownBits::umax(known, other.known), *this,
                              other);
}

Int Int::saturate(unsigned width, bool isSigned) const {
  int64_t lowest = isSigned ? llvm::minIntN(width) : 0;
  int64_t highest = llvm::maxIntN(isSigned ? width : width + 1);
  return max(lowest, /*isSigned=*/true).min(highest, /*isSigned=*/true);
}

Int ptx::select(const Int &condition, const Int::Operand &ifTrue,
                const Int::Operand &ifFalse) {
  Int first = ifTrue.beside(ifFalse, condition.getBuilder());
  Int second = ifFalse.beside(first);
  if (std::optional<uint64_t> holds = condition.getConstant())
    return *holds ? first : second;
  return condition.emit<arith::SelectOp>(
      first.known.intersectWith(second.known), condition, first, second);
}

//===----------------------------------------------------------------------===//
// Widths and fields
//===----------------------------------------------------------------------===//

Int Int::resize(unsigned width, bool isSigned) const {
  if (width == getWidth())
    return *this;
  Type type = builder->getIntegerType(width);
  if (width > getWidth())
    return isSigned ? emit<arith::ExtSIOp>(known.sext(width), type, *this)
                    : emit<arith::ExtUIOp>(known.zext(width), type, *this);
  Operation *source = value ? value.getDefiningOp() : nullptr;
  if (isa_and_nonnull<arith::ExtUIOp, arith::ExtSIOp>(source) &&
      source->getOperand(0).getType() == type)
    return {*builder, source->getOperand(0), known.trunc(width)};
  return emit<arith::TruncIOp>(known.trunc(width), type, *this);
}

Int Int::field(unsigned first, unsigned count, bool isSigned) const {
  if (isSigned)
    return (*this << (getWidth() - first - count)).ashr(getWidth() - count);
  return lshr(first) & Int(*builder, APInt::getLowBitsSet(getWidth(), count));
}

Int Int::withField(unsigned first, unsigned count, const Int &bits) const {
  Int mask(*builder, APInt::getBitsSet(getWidth(), first, first + count));
  Int kept = *this & ~mask;
  return kept | ((bits.zext(getWidth()) << first) & mask);
}

/// What is known of a number of bits of a word.
static KnownBits getKnownCount(unsigned least, unsigned most) {
  if (least == most)
    return KnownBits::makeConstant(APInt(32, least));
  return KnownBits(llvm::bit_width(most)).zext(32);
}

Int Int::countOnes() const {
  if (getWidth() == 64) {
    Int low = trunc(32).countOnes();
    return low + lshr(32).trunc(32).countOnes();
  }
  return emit<math::CtPopOp>(
      getKnownCount(known.countMinPopulation(), known.countMaxPopulation()),
      *this);
}

Int Int::countLeadingZeros() const {
  if (getWidth() == 64) {
    Int high = lshr(32).trunc(32);
    Int isHighZero = high.eq(0);
    Int inWord = select(isHighZero, trunc(32), high).countLeadingZeros();
    return inWord + select(isHighZero, 32, 0);
  }
  return emit<math::CountLeadingZerosOp>(
      getKnownCount(known.countMinLeadingZeros(), known.countMaxLeadingZeros()),
      *this);
}
