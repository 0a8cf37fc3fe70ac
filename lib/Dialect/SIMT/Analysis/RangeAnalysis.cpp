//===- RangeAnalysis.cpp - The ranges of a function's floats --------------===//

#include "PTX/Dialect/SIMT/Analysis/RangeAnalysis.h"

#include "PTX/Support/FloatBits.h"
#include "PTX/Support/SparseSolver.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/TypeSwitch.h"

#include <cmath>

using namespace mlir;
using namespace mlir::simt;

bool RangeAnalysis::isTracked(Type type) {
  Type element = getElementTypeOrSelf(type);
  return element.isF32() || element.isF64() || element.isInteger(32) ||
         element.isInteger(64);
}

static unsigned getWidth(Value value) {
  return getElementTypeOrSelf(value).isF64() ? 64 : 32;
}

/// The number that `value` always is, or has the bits of.
static std::optional<double> getConstant(Value value) {
  auto constant = value.getDefiningOp<arith::ConstantOp>();
  if (!constant)
    return std::nullopt;
  if (auto number = dyn_cast<FloatAttr>(constant.getValue()))
    return number.getValueAsDouble();
  if (auto word = dyn_cast<IntegerAttr>(constant.getValue());
      word && value.getType().isInteger(32))
    return word.getValue().bitsToFloat();
  return std::nullopt;
}

FloatRange RangeAnalysis::get(Value value) const {
  if (auto found = ranges.find(value); found != ranges.end())
    return found->second;
  if (parent)
    return parent->get(value);
  std::optional<double> constant = getConstant(value);
  return constant ? FloatRange::constant(getWidth(value), *constant)
                  : FloatRange::any(getWidth(value));
}

void RangeAnalysis::assume(const Precondition &precondition) {
  ranges.insert_or_assign(
      precondition.value,
      get(precondition.value).withQuantum(precondition.quantum));
}

void RangeAnalysis::copy(Value original, Value copy) {
  if (isTracked(original.getType()))
    ranges.try_emplace(copy, get(original));
}

//===----------------------------------------------------------------------===//
// Single ops
//===----------------------------------------------------------------------===//

/// The values of which `value` is a copy, up to its sign and to flushing: the
/// arms of a select, for example. Empty if `value` is computed.
static SmallVector<Value, 2> getChoices(Value value) {
  SmallVector<Value, 2> choices;
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    choices = ptx::getIncomingValues(argument);
  } else if (Operation *op = value.getDefiningOp(); isa<arith::SelectOp>(op)) {
    llvm::append_range(choices, op->getOperands().drop_front());
  } else if (isa<vector::ExtractOp>(op)) {
    choices.push_back(op->getOperand(0));
  } else if (isa<arith::BitcastOp, arith::MinUIOp, arith::NegFOp,
                 arith::TruncIOp, vector::BroadcastOp, math::AbsFOp,
                 vector::BitCastOp, vector::FromElementsOp, FlushOp, FMinOp,
                 FMaxOp>(op)) {
    llvm::append_range(choices, op->getOperands());
  }
  auto isAlike = [&](Value choice) {
    return RangeAnalysis::isTracked(choice.getType()) &&
           getWidth(choice) == getWidth(value);
  };
  if (!llvm::all_of(choices, isAlike))
    return {};
  return choices;
}

/// The product, if any, that may be fused into the sum that takes `term`.
static FMulOp getFusibleProduct(OpOperand &term) {
  auto sum = dyn_cast<FAddOp>(term.getOwner());
  if (!sum || !sum.getContract())
    return {};
  // Simplification leaves at most a short chain of casts and sign changes.
  constexpr unsigned kMaxCopies = 4;
  Operation *op = term.get().getDefiningOp();
  for (unsigned count = 0; count < kMaxCopies; ++count)
    if (isa_and_nonnull<arith::BitcastOp, arith::NegFOp, math::AbsFOp>(op))
      op = op->getOperand(0).getDefiningOp();
  auto product = dyn_cast_or_null<FMulOp>(op);
  return product && product.getContract() && product.getType() == sum.getType()
             ? product
             : FMulOp();
}

/// The values on whose ranges that of `value` depends.
static SmallVector<Value, 2> getSources(Value value) {
  Operation *op = value.getDefiningOp();
  if (!isa_and_nonnull<FAddOp, FMulOp, FmaOp, FDivOp>(op))
    return getChoices(value);
  auto sources = llvm::to_vector<2>(op->getOperands());
  for (OpOperand &term : op->getOpOperands())
    if (FMulOp product = getFusibleProduct(term))
      llvm::append_range(sources, product->getOperands());
  return sources;
}

static void include(std::optional<FloatRange> &range, const FloatRange &more) {
  range = range ? range->join(more) : more;
}

/// The roots of any float: that of 2^-149 is above 2^-75.
static FloatRange getRoots(unsigned width) {
  FloatRange roots = FloatRange::any(width);
  roots.least = roots.least / 2 - 1;
  return roots.within(0, HUGE_VAL);
}

FloatRange RangeAnalysis::evaluate(Arithmetic kind, ValueRange operands) const {
  if (kind == Arithmetic::Sqrt)
    return getRoots(getWidth(operands[0]));
  FloatRange a = get(operands[0]), b = get(operands[1]);
  if (kind == Arithmetic::Add)
    return FloatRange::sum(a, b);
  if (kind == Arithmetic::Div)
    return FloatRange::quotient(a, b);
  bool isSquare = operands[0] == operands[1];
  return kind == Arithmetic::Mul
             ? FloatRange::product(a, b, isSquare)
             : FloatRange::fma(a, b, isSquare, get(operands[2]));
}

static FloatRange getRange(ApproximateOp op) {
  FloatRange range = FloatRange::any(getWidth(op));
  Function function = op.getFunction();
  if (function == Function::Sqrt)
    return getRoots(range.width);
  if (function == Function::Exp2)
    range = range.within(0, HUGE_VAL);
  return function == Function::Rsqrt ? range.flushed() : range;
}

std::optional<FloatRange> RangeAnalysis::evaluate(Operation *op) const {
  auto flushIf = [&](bool ftz, const FloatRange &range) {
    return ftz && trustsFtz ? range.flushed() : range;
  };
  if (std::optional<RoundedOp> rounded = RoundedOp::match(op)) {
    FloatRange result = evaluate(rounded->kind, op->getOperands());
    for (OpOperand &term : op->getOpOperands())
      if (FMulOp product = getFusibleProduct(term))
        result = result.join(FloatRange::fusedSum(
            get(term.get()),
            get(product.getLhs()).quantum + get(product.getRhs()).quantum,
            get(op->getOperand(1 - term.getOperandNumber()))));
    return flushIf(rounded->modifiers.ftz, result);
  }

  std::optional<FloatRange> chosen;
  for (Value choice : getChoices(op->getResult(0)))
    include(chosen, get(choice));
  FloatRange range =
      chosen.value_or(FloatRange::any(getWidth(op->getResult(0))));
  // Only a constant bounds an extremum, since anything else may be NaN.
  auto getBound = [&] { return getConstant(op->getOperand(1)).value_or(NAN); };
  return llvm::TypeSwitch<Operation *, std::optional<FloatRange>>(op)
      .Case([&](arith::NegFOp) { return range.negated(); })
      .Case([&](math::AbsFOp) { return range.absolute(); })
      .Case([&](FlushOp) { return flushIf(true, range); })
      .Case([&](FMaxOp) {
        return range.within(std::fmax(getBound(), -HUGE_VAL), HUGE_VAL);
      })
      .Case([&](FMinOp) {
        return range.within(-HUGE_VAL, std::fmin(getBound(), HUGE_VAL));
      })
      // As unsigned words, NaNs and negative numbers lie above the positive.
      .Case([&](arith::MinUIOp) {
        return getBound() > 0 ? range.within(0, getBound()) : range;
      })
      .Case([&](FRoundOp) { return range.withQuantum(0); })
      .Case([&](IntToFloatOp convert) {
        auto bits = static_cast<int>(
            convert.getValue().getType().getIntOrFloatBitWidth());
        double limit = std::ldexp(1.0, bits);
        return range.withQuantum(0).within(convert.getIsSigned() ? -limit : 0,
                                           limit);
      })
      .Case([&](FConvertOp convert) {
        ptx::FloatFormat from(convert.getValue().getType());
        return range.withQuantum(from.minExponent - from.fractionBits);
      })
      .Case([&](ApproximateOp function) {
        return flushIf(function.getFtz(), getRange(function));
      })
      .Case([&](ApproximateDivOp divide) {
        return flushIf(divide.getFtz(), range);
      })
      .Default(chosen);
}

void RangeAnalysis::update(Operation *op) {
  if (op->getNumResults() != 1 || !isTracked(op->getResult(0).getType()))
    return;
  if (std::optional<FloatRange> range = evaluate(op))
    ranges.insert_or_assign(op->getResult(0),
                            range->withQuantum(get(op->getResult(0)).quantum));
}

//===----------------------------------------------------------------------===//
// Whole functions
//===----------------------------------------------------------------------===//

namespace {
/// A range that soon gives up what keeps changing, so that loops converge.
struct GrowingRange {
  bool join(const GrowingRange &other) {
    constexpr unsigned kMaxExactChanges = 4;
    FloatRange joined = other.range.join(range);
    if (joined == range)
      return false;
    range = ++numChanges > kMaxExactChanges ? joined.widened(range) : joined;
    return true;
  }

  FloatRange range;
  unsigned numChanges = 0;
};
} // namespace

void RangeAnalysis::analyze(ArrayRef<Operation *> ops) {
  // The values without a range that `ops` depend on, each with its sources.
  llvm::MapVector<Value, SmallVector<Value, 2>> slice;
  auto discover = [&](Value value) {
    if (isTracked(value.getType()) && !ranges.contains(value))
      slice.try_emplace(value);
  };
  for (Operation *op : ops) {
    llvm::for_each(op->getOperands(), discover);
    llvm::for_each(op->getResults(), discover);
  }
  // A sum depends on the operands of a product that may be fused into it.
  DenseMap<Operation *, SmallVector<Value, 1>> fusedInto;
  for (size_t index = 0; index < slice.size(); ++index) {
    Value value = slice.begin()[index].first;
    SmallVector<Value, 2> sources = getSources(value);
    llvm::for_each(sources, discover);
    slice[value] = std::move(sources);
    if (auto sum = value.getDefiningOp<FAddOp>())
      for (OpOperand &term : sum->getOpOperands())
        if (FMulOp product = getFusibleProduct(term))
          fusedInto[product].push_back(value);
  }

  ptx::SparseSolver<GrowingRange> solver(
      [&](Value value) { return slice.contains(value); });
  // `evaluate` reads `ranges`, so what the solver has found is copied there.
  auto fetch = [&](Value value) {
    if (const GrowingRange *found = solver.find(value))
      ranges.insert_or_assign(value, found->range);
    return ranges.contains(value);
  };
  auto transfer = [&](Value result) {
    const auto *sources = slice.find(result);
    if (sources != slice.end() && llvm::all_of(sources->second, fetch))
      solver.raise(result,
                   {evaluate(result.getDefiningOp()).value_or(get(result))});
  };
  for (auto &[value, sources] : llvm::reverse(slice)) {
    if (isa<OpResult>(value))
      transfer(value);
    else if (sources.empty())
      solver.raise(value, {get(value)});
    else
      for (Value source : sources)
        if (!slice.contains(source))
          solver.raise(value, {get(source)});
  }
  solver.propagate([&](OpOperand &use) {
    llvm::for_each(use.getOwner()->getResults(), transfer);
    llvm::for_each(fusedInto.lookup(use.getOwner()), transfer);
  });
  llvm::for_each(llvm::make_first_range(slice), fetch);
}

//===----------------------------------------------------------------------===//
// Preconditions
//===----------------------------------------------------------------------===//

bool RangeAnalysis::staysInBinade(ValueRange operands) const {
  return evaluate(Arithmetic::Fma, operands)
      .join(get(operands[2]))
      .isInOneBinade();
}

Preconditions RangeAnalysis::getQuantumPreconditions(Arithmetic kind,
                                                     ValueRange operands,
                                                     int quantum) const {
  Preconditions preconditions;
  if (kind != Arithmetic::Add) {
    // The quanta of the factors multiply. Ask each for half of the exponent,
    // unless one is constant or is known to have more than that.
    Value a = operands[0], b = operands[1];
    if (getConstant(b) || (!getConstant(a) && get(b).quantum > get(a).quantum))
      std::swap(a, b);
    int share = llvm::divideCeilSigned(quantum, 2);
    if (getConstant(a) || get(a).quantum > share)
      share = get(a).quantum;
    int minExponent = get(a).getMinExponent();
    preconditions.push_back({a, std::max(share, minExponent)});
    if (a != b || quantum - share > share)
      preconditions.push_back({b, std::max(quantum - share, minExponent)});
    operands = operands.drop_front(2);
  }
  for (Value term : operands)
    preconditions.push_back({term, quantum});
  llvm::erase_if(preconditions, [&](const Precondition &precondition) {
    return holds(precondition);
  });
  return preconditions;
}

Preconditions RangeAnalysis::getPreconditions(Arithmetic kind,
                                              ValueRange operands) const {
  FloatRange result = evaluate(kind, operands);
  int minExponent = result.getMinExponent();
  if (result.mayBeSubnormal())
    return getQuantumPreconditions(kind, operands, minExponent);

  // A subnormal may be lost in a term far below half an ulp of the other. That
  // never holds for an fma's addend, which can break a tie.
  auto isNegligible = [&](size_t index) {
    if (kind == Arithmetic::Mul || index == 2)
      return false;
    bool isSum = kind == Arithmetic::Add;
    double factor = isSum ? 1 : get(operands[1 - index]).getMaxMagnitude();
    return std::ldexp(factor, minExponent + result.getFractionBits() + 3) <
           get(operands[isSum ? 1 - index : 2]).getMinMagnitude();
  };
  Preconditions preconditions;
  for (auto [index, operand] : llvm::enumerate(operands))
    if (mayBeSubnormal(operand) && !isNegligible(index))
      preconditions.push_back({operand, minExponent});
  return preconditions;
}

std::optional<Preconditions>
RangeAnalysis::propagateToSources(const Precondition &precondition) const {
  Preconditions preconditions;
  Operation *op = precondition.value.getDefiningOp();
  std::optional<RoundedOp> rounded = op ? RoundedOp::match(op) : std::nullopt;
  if (rounded && isPolynomial(rounded->kind))
    return getQuantumPreconditions(rounded->kind, op->getOperands(),
                                   precondition.quantum);
  for (Value choice : getChoices(precondition.value))
    preconditions.push_back({choice, precondition.quantum});
  if (preconditions.empty())
    return std::nullopt;
  llvm::erase_if(preconditions,
                 [&](const Precondition &other) { return holds(other); });
  return preconditions;
}
