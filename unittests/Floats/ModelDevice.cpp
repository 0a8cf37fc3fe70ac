//===- ModelDevice.cpp - The worst device that fits a description ---------===//

#include "ModelDevice.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/TypeSwitch.h"

#include <cmath>

using namespace mlir;
using namespace mlir::simt;

using Compute = std::function<APInt()>;
constexpr auto kNearest = APFloat::rmNearestTiesToEven;

APFloat simt::convertTo(APFloat value, const llvm::fltSemantics &semantics,
                        llvm::RoundingMode mode) {
  bool losesInfo = false;
  value.convert(semantics, mode, &losesInfo);
  return value;
}

APFloat simt::flushed(const APFloat &value) {
  return value.isDenormal()
             ? APFloat::getZero(value.getSemantics(), value.isNegative())
             : value;
}

static const llvm::fltSemantics &getSemantics(Value value) {
  return cast<FloatType>(value.getType()).getFloatSemantics();
}

ModelDevice::ModelDevice(func::FuncOp function, const TargetDescription &target)
    : function(function), target(target) {}

APInt *ModelDevice::getSlot(Value value) {
  APInt *&slot = slots[value];
  if (!slot)
    slot = &storage.emplace_back();
  return slot;
}

static unsigned getShift(const APInt &amount) {
  if (amount.uge(amount.getBitWidth()))
    llvm::reportFatalInternalError("a shift is out of range");
  return amount.getZExtValue();
}

/// Arrays, tables of constants, and their indices.
Compute ModelDevice::decodeLookup(Operation *op, ArrayRef<APInt *> in) {
  auto getArray = [&](Value array) {
    std::vector<APInt> &elements = arrays[array.getDefiningOp()];
    DenseIntElementsAttr table;
    if (matchPattern(array, m_Constant(&table)))
      elements.assign(table.begin(), table.end());
    else
      elements.resize(cast<MemRefType>(array.getType()).getNumElements());
    return &elements;
  };
  if (isa<memref::LoadOp, vector::ExtractOp>(op))
    return [array = getArray(op->getOperand(0)), &index = *in[1]] {
      return array->at(index.getZExtValue());
    };
  if (isa<memref::StoreOp>(op))
    return
        [&value = *in[0], array = getArray(op->getOperand(1)),
         &index = *in[2]] { return array->at(index.getZExtValue()) = value; };
  if (isa<arith::IndexCastUIOp>(op))
    return [&index = *in[0]] { return index; };
  if (auto index = dyn_cast<arith::ConstantIndexOp>(op))
    return [value = APInt(64, index.value())] { return value; };
  if (isa<memref::AllocaOp, arith::ConstantOp>(op) &&
      isa<ShapedType>(op->getResult(0).getType()))
    return [] { return APInt(); };
  return nullptr;
}

Compute ModelDevice::decodeInteger(Operation *op, ArrayRef<APInt *> in) {
  using namespace arith;
  unsigned width = op->getResult(0).getType().getIntOrFloatBitWidth();
  APInt constant;
  APFloat floatConstant(0.0);
  if (matchPattern(op, m_ConstantInt(&constant)))
    return [constant] { return constant; };
  if (matchPattern(op, m_ConstantFloat(&floatConstant)))
    return [bits = floatConstant.bitcastToAPInt()] { return bits; };

  const APInt &a = *in.front();
  const APInt &b = *in[in.size() > 1 ? 1 : 0];
  const APInt &c = *in.back();
  auto is = [](Compute compute) { return [=](auto) { return compute; }; };
  return llvm::TypeSwitch<Operation *, Compute>(op)
      .Case<AddIOp>(is([&] { return a + b; }))
      .Case<SubIOp>(is([&] { return a - b; }))
      .Case<MulIOp>(is([&] { return a * b; }))
      .Case<AndIOp>(is([&] { return a & b; }))
      .Case<OrIOp>(is([&] { return a | b; }))
      .Case<XOrIOp>(is([&] { return a ^ b; }))
      .Case<ShLIOp>(is([&] { return a.shl(getShift(b)); }))
      .Case<ShRUIOp>(is([&] { return a.lshr(getShift(b)); }))
      .Case<ShRSIOp>(is([&] { return a.ashr(getShift(b)); }))
      .Case<MinUIOp>(is([&] { return a.ult(b) ? a : b; }))
      .Case<MaxUIOp>(is([&] { return a.ugt(b) ? a : b; }))
      .Case<MinSIOp>(is([&] { return a.slt(b) ? a : b; }))
      .Case<MaxSIOp>(is([&] { return a.sgt(b) ? a : b; }))
      .Case<SelectOp>(is([&] { return a.isOne() ? b : c; }))
      .Case<ExtSIOp>(is([&a, width] { return a.sext(width); }))
      .Case<ExtUIOp, TruncIOp, BitcastOp>(
          is([&a, width] { return a.zextOrTrunc(width); }))
      .Case<math::CountLeadingZerosOp>(
          is([&a, width] { return APInt(width, a.countl_zero()); }))
      .Case([&](CmpIOp compare) -> Compute {
        return [&a, &b, predicate = compare.getPredicate()] {
          return APInt(1, applyCmpPredicate(predicate, a, b));
        };
      })
      .Default(nullptr);
}

/// Moves a normal number by up to two ulp, differently for each number.
static APFloat perturbed(APFloat value) {
  uint64_t noise = value.bitcastToAPInt().getZExtValue() % 5;
  for (uint64_t step = 0; step < (noise + 1) / 2 && value.isNormal(); ++step)
    value.next(/*nextDown=*/noise % 2 != 0);
  return value;
}

Compute ModelDevice::decodeFloat(Operation *op, ArrayRef<APInt *> in) {
  using namespace arith;
  using Floats = ArrayRef<APFloat>;
  Value first = op->getOperand(0);
  Value result = op->getResult(0);
  unsigned resultWidth = result.getType().getIntOrFloatBitWidth();
  unsigned width = isa<TruncFOp, SIToFPOp, UIToFPOp>(op)
                       ? resultWidth
                       : first.getType().getIntOrFloatBitWidth();
  auto has = [width](uint32_t widths) { return (widths & width) != 0; };

  if (isa<SIToFPOp, UIToFPOp>(op))
    return [=, &semantics = getSemantics(result), &a = *in[0],
            rounds = has(target.roundedFromInteger)] {
      APFloat value(semantics);
      value.convertFromAPInt(a, isa<SIToFPOp>(op),
                             rounds ? kNearest : APFloat::rmTowardZero);
      return value.bitcastToAPInt();
    };

  auto onFloats = [&](uint32_t keeps, auto function) -> Compute {
    return [function, keeps = has(keeps), &semantics = getSemantics(first),
            slots = SmallVector<APInt *>(in)] {
      SmallVector<APFloat, 3> values;
      for (const APInt *bits : slots) {
        APFloat value(semantics, *bits);
        values.push_back(keeps ? value : flushed(value));
      }
      return function(values);
    };
  };
  auto is = [&](uint32_t rounds, uint32_t keeps, auto function) {
    return [=](auto) {
      return onFloats(keeps, [function, rounds = has(rounds),
                              keeps = has(keeps)](Floats x) {
        APFloat value = rounds ? function(x) : perturbed(function(x));
        return (keeps ? value : flushed(value)).bitcastToAPInt();
      });
    };
  };
  constexpr uint32_t kAll = 16 | 32 | 64;
  auto add = [&](auto function) {
    return is(target.roundedAdd, target.subnormalAdd, function);
  };
  auto host = [&](uint32_t rounds, uint32_t keeps, double (*function)(double)) {
    return is(rounds, keeps, [function](Floats x) {
      return convertTo(APFloat(function(x[0].convertToDouble())),
                       x[0].getSemantics());
    });
  };
  auto fastMath = dyn_cast<ArithFastMathInterface>(op);
  bool isFast =
      fastMath && fastMath.getFastMathFlagsAttr() &&
      fastMath.getFastMathFlagsAttr().getValue() == FastMathFlags::afn;
  uint32_t ifSlow = isFast ? 0 : kAll;

  return llvm::TypeSwitch<Operation *, Compute>(op)
      .Case<AddFOp>(add([](Floats x) { return x[0] + x[1]; }))
      .Case<SubFOp>(add([](Floats x) { return x[0] - x[1]; }))
      .Case<MulFOp>(add([](Floats x) { return x[0] * x[1]; }))
      .Case<math::FmaOp>(is(kAll, target.subnormalFma,
                            [isFused = has(target.roundedFma)](Floats x) {
                              APFloat fused = x[0];
                              fused.fusedMultiplyAdd(x[1], x[2], kNearest);
                              return isFused ? fused : x[0] * x[1] + x[2];
                            }))
      .Case<DivFOp>(is(target.roundedDiv & ifSlow, target.subnormalDiv & ifSlow,
                       [](Floats x) { return x[0] / x[1]; }))
      .Case<math::SqrtOp>(host(target.roundedSqrt & ifSlow,
                               target.subnormalSqrt & ifSlow, std::sqrt))
      .Case<math::RsqrtOp>(
          host(0, 0, [](double x) { return 1 / std::sqrt(x); }))
      .Case<math::Exp2Op>(host(kAll, 0, std::exp2))
      .Case<math::Log2Op>(host(kAll, 0, std::log2))
      .Case<math::SinOp>(host(kAll, 0, std::sin))
      .Case<math::CosOp>(host(kAll, 0, std::cos))
      .Case<math::FloorOp>(host(kAll, target.subnormalConvert, std::floor))
      .Case<math::CeilOp>(host(kAll, target.subnormalConvert, std::ceil))
      .Case<math::TruncOp>(host(kAll, target.subnormalConvert, std::trunc))
      .Case<math::RoundEvenOp>(host(kAll, target.subnormalConvert, std::rint))
      .Case<NegFOp>(
          is(kAll, target.subnormalCompare, [](Floats x) { return -x[0]; }))
      .Case<math::AbsFOp>(
          is(kAll, target.subnormalCompare, [](Floats x) { return abs(x[0]); }))
      .Case<MinNumFOp>(is(target.orderedMinMax, target.subnormalMinMax,
                          [](Floats x) { return minimumnum(x[0], x[1]); }))
      .Case<MaxNumFOp>(is(target.orderedMinMax, target.subnormalMinMax,
                          [](Floats x) { return maximumnum(x[0], x[1]); }))
      .Case<ExtFOp, TruncFOp>(is(
          isa<ExtFOp>(op) ? kAll : target.roundedConvert,
          target.subnormalConvert,
          [result](Floats x) { return convertTo(x[0], getSemantics(result)); }))
      .Case([&](CmpFOp compare) {
        return onFloats(target.subnormalCompare,
                        [predicate = compare.getPredicate()](Floats x) {
                          return APInt(
                              1, applyCmpPredicate(predicate, x[0], x[1]));
                        });
      })
      .Case<FPToSIOp, FPToUIOp>([&](auto) {
        return onFloats(target.subnormalConvert, [=](Floats x) {
          llvm::APSInt value(resultWidth, isa<FPToUIOp>(op));
          bool isExact = false;
          bool isInRange =
              x[0].convertToInteger(value, APFloat::rmTowardZero, &isExact) !=
              APFloat::opInvalidOp;
          return isInRange ? APInt(value) : APInt(resultWidth, 0xBAD);
        });
      })
      .Default(nullptr);
}

const ModelDevice::Steps &ModelDevice::getSteps(Block *block) {
  std::unique_ptr<Steps> &steps = blocks[block];
  if (steps)
    return *steps;
  steps = std::make_unique<Steps>();
  for (Operation &op : *block) {
    Step &step = steps->emplace_back();
    step.op = &op;
    for (Value operand : op.getOperands())
      step.operands.push_back(getSlot(operand));
    if (&op == &block->back())
      break;
    step.result = getSlot(op.getNumResults() ? op.getResult(0) : Value());
    if (auto call = dyn_cast<func::CallOp>(op)) {
      step.callee = &cast<func::FuncOp>(call.resolveCallable()).front();
      continue;
    }
    step.compute = decodeLookup(&op, step.operands);
    if (!step.compute)
      step.compute = decodeInteger(&op, step.operands);
    if (!step.compute)
      step.compute = decodeFloat(&op, step.operands);
    if (!step.compute)
      llvm::reportFatalInternalError("legalised code has " +
                                     op.getName().getStringRef());
  }
  return *steps;
}

APInt ModelDevice::execute(Block *block, ArrayRef<APInt *> arguments) {
  while (true) {
    // A loop may pass a block its own arguments, in another order.
    auto values =
        llvm::to_vector_of<APInt>(llvm::make_pointee_range(arguments));
    for (auto [argument, value] :
         llvm::zip_equal(block->getArguments(), values))
      *getSlot(argument) = value;
    ArrayRef<Step> steps = getSteps(block);
    for (const Step &step : steps.drop_back())
      *step.result =
          step.callee ? execute(step.callee, step.operands) : step.compute();

    Operation *terminator = steps.back().op;
    arguments = steps.back().operands;
    if (isa<func::ReturnOp>(terminator))
      return *arguments.front();
    block = terminator->getSuccessor(0);
    if (isa<cf::BranchOp>(terminator))
      continue;
    bool isTaken = arguments.consume_front()->isOne();
    unsigned numIfTaken = block->getNumArguments();
    arguments = isTaken ? arguments.take_front(numIfTaken)
                        : arguments.drop_front(numIfTaken);
    block = terminator->getSuccessor(isTaken ? 0 : 1);
  }
}

APInt ModelDevice::run(ArrayRef<APInt> arguments) {
  SmallVector<APInt, 3> copies(arguments);
  return execute(&function.front(),
                 llvm::to_vector(llvm::make_pointer_range(copies)));
}
