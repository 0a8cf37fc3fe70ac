//===- FloatTest.cpp - Checks one legalised op against an oracle ----------===//

#include "FloatTest.h"

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "PTX/Support/FloatBits.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"

#include <cmath>
#include <random>

using namespace mlir;
using namespace mlir::simt;

/// APFloat has no square root. The host's is right to nearest, and its square
/// is exact in quadruple precision.
static void takeRoot(APFloat &value, llvm::RoundingMode mode) {
  APFloat radicand = convertTo(value, APFloat::IEEEquad());
  value = convertTo(APFloat(std::sqrt(value.convertToDouble())),
                    value.getSemantics());
  APFloat root = convertTo(value, APFloat::IEEEquad());
  bool isUp = mode == APFloat::rmTowardPositive;
  if (mode != APFloat::rmNearestTiesToEven &&
      (isUp ? root * root < radicand : root * root > radicand))
    value.next(/*nextDown=*/!isUp);
}

APFloat simt::compute(StringRef op, ArrayRef<APFloat> operands,
                      llvm::RoundingMode mode) {
  APFloat result = operands[0];
  if (op == "fadd")
    result.add(operands[1], mode);
  else if (op == "fmul")
    result.multiply(operands[1], mode);
  else if (op == "fma")
    result.fusedMultiplyAdd(operands[1], operands[2], mode);
  else if (op == "fdiv")
    result.divide(operands[1], mode);
  else
    takeRoot(result, mode);
  return result;
}

bool simt::isResult(const APInt &bits, const APFloat &expected) {
  return expected.isNaN() ? APFloat(expected.getSemantics(), bits).isNaN()
                          : expected.bitcastToAPInt() == bits;
}

static TargetDescription describe(StringRef device) {
  TargetDescription target;
  target.hasF64 = true;
  if (device == "Flushing")
    return target;
  if (device == "WithoutF64") {
    target.hasF64 = false;
    return target;
  }
  if (device == "Unfused") {
    target.roundedFma = target.roundedConvert = target.roundedFromInteger = 0;
    return target;
  }
  constexpr uint32_t kAll = 16 | 32 | 64;
  target.roundedAdd = target.roundedFma = target.roundedConvert = kAll;
  target.subnormalAdd = target.subnormalConvert = kAll;
  target.subnormalCompare = target.subnormalMinMax = kAll;
  target.orderedMinMax = kAll;
  target.accurateExpLog = target.accurateSinCos = true;
  if (device == "Exact") {
    target.roundedDiv = target.roundedSqrt = target.subnormalFma =
        target.subnormalDiv = target.subnormalSqrt = kAll;
    return target;
  }
  target.flushingFma = target.flushingAdd = 32;
  if (device == "ExactDivision") {
    target.roundedDiv = target.subnormalDiv = kAll;
    target.subnormalFma = target.subnormalMinMax = 16 | 64;
    target.fastUnitFlushes = target.slowReciprocal = true;
  } else {
    target.hasF64 = false;
  }
  return target;
}

namespace mlir::simt {
INSTANTIATE_TEST_SUITE_P(Device, FloatTest,
                         testing::Values("Exact", "ExactDivision", "Flushing",
                                         "FlushingInFma", "Unfused",
                                         "WithoutF64"),
                         [](const auto &info) { return info.param; });
} // namespace mlir::simt

namespace {
/// Draws operands that lie where rounding is hard.
class OperandSource {
public:
  SmallVector<APInt> draw(ArrayRef<Type> types) {
    SmallVector<APInt> operands;
    for (Type type : types)
      operands.push_back(isa<FloatType>(type)
                             ? drawFloat(ptx::FloatFormat(type), operands)
                             : drawInteger(type.getIntOrFloatBitWidth()));
    return operands;
  }

private:
  /// A number in [-radius, radius].
  int around(int radius) {
    return static_cast<int>(random() % (2 * radius + 1)) - radius;
  }

  /// Long runs of equal bits make ties and carries.
  uint64_t drawBits(unsigned width) {
    uint64_t low = llvm::maskTrailingOnes<uint64_t>(random() % (width + 1));
    uint64_t bit = uint64_t{1} << random() % width;
    std::array<uint64_t, 6> choices = {
        random(), random() & ~low, random() | low, low, bit, 0};
    return choices[random() % choices.size()] & llvm::maxUIntN(width);
  }

  APInt drawInteger(unsigned width) {
    APInt value(width, drawBits(width) >> (random() % 2 * random() % width));
    return random() % 2 ? value : -value;
  }

  APInt drawFloat(const ptx::FloatFormat &format, ArrayRef<APInt> earlier) {
    if (earlier.size() == 2 && random() % 2) {
      // An addend that cancels most of the product.
      const llvm::fltSemantics &semantics = format.type.getFloatSemantics();
      APFloat product =
          APFloat(semantics, earlier[0]) * APFloat(semantics, earlier[1]);
      APInt addend = (-product).bitcastToAPInt();
      return addend ^ drawBits(format.fractionBits + 2);
    }

    int bias = format.bias;
    int precision = format.fractionBits + 1;
    int first = earlier.empty()
                    ? bias
                    : static_cast<int>((earlier[0] & format.magnitudeMask)
                                           .lshr(format.fractionBits)
                                           .getZExtValue());
    // The edges of this format and of narrower ones; near the first operand;
    // and where a product or a quotient with it underflows.
    std::array centres = {0,         2 * bias + 1, bias,         bias,
                          first,     bias - first, first + bias, bias - 126,
                          bias - 14, bias + 15,    bias + 63,    bias + 127};
    std::array radii = {1, precision, precision, bias};
    int field = std::clamp(centres[random() % centres.size()] +
                               around(radii[random() % radii.size()]),
                           0, 2 * bias + 1);
    APInt bits(format.width,
               drawBits(format.fractionBits) | static_cast<uint64_t>(field)
                                                   << format.fractionBits);
    bits.setBitVal(format.width - 1, random() % 2);
    return bits;
  }

  std::mt19937_64 random{static_cast<uint64_t>(GTEST_FLAG_GET(random_seed))};
};
} // namespace

FloatTest::FloatTest() {
  context.loadDialect<SIMTDialect, cf::ControlFlowDialect, func::FuncDialect,
                      math::MathDialect>();
}

static SmallVector<APInt> splitBits(uint64_t bits, ArrayRef<Type> types) {
  SmallVector<APInt> operands;
  for (Type type : types) {
    unsigned width = type.getIntOrFloatBitWidth();
    operands.emplace_back(width, bits & llvm::maxUIntN(width));
    bits >>= width;
  }
  return operands;
}

void FloatTest::check(const std::string &op, ArrayRef<Type> operands,
                      Type result, Judge isRight) {
  checkBody("%r = " + op, operands, result, isRight);
}

void FloatTest::checkBody(const std::string &body, ArrayRef<Type> operands,
                          Type result, Judge isRight, uint64_t numSamples) {
  SmallVector<std::string> parameters;
  unsigned totalWidth = 0;
  for (auto [name, type] : llvm::zip(StringRef("abc"), operands)) {
    parameters.push_back(llvm::formatv("%{0}: {1}", name, type));
    totalWidth += type.getIntOrFloatBitWidth();
  }
  std::string source =
      llvm::formatv("func.func @op({0}) -> {1} {{ {2} return %r : {1} }",
                    llvm::join(parameters, ", "), result, body);
  auto module = parseSourceString<ModuleOp>(source, &context);
  ASSERT_TRUE(module) << source;
  TargetDescription target = describe(GetParam());
  target.attachTo(*module);
  PassManager passes(&context);
  passes.addPass(createLegalizeFloatsPass());
  ASSERT_TRUE(succeeded(passes.run(*module))) << source;
  ModelDevice device(module->lookupSymbol<func::FuncOp>("op"), target);

  bool isLong = llvm::sys::Process::GetEnv("PTX_EXHAUSTIVE").has_value();
  bool triesAll = totalWidth <= (isLong ? 32 : 8);
  uint64_t count =
      triesAll ? uint64_t{1} << totalWidth : numSamples * (isLong ? 1000 : 1);
  OperandSource generator;
  for (uint64_t index = 0; index < count; ++index) {
    SmallVector<APInt> values =
        triesAll ? splitBits(index, operands) : generator.draw(operands);
    APInt actual = device.run(values);
    if (isRight(values, actual))
      continue;
    auto toHex = [](const APInt &bits) { return toString(bits, 16, false); };
    FAIL() << body << " of " << llvm::join(llvm::map_range(values, toHex), ", ")
           << " gives " << toHex(actual);
  }
}

void FloatTest::checkExact(const std::string &op, ArrayRef<Type> operands,
                           Type result,
                           function_ref<APFloat(ArrayRef<APFloat>)> oracle) {
  check(op, operands, result, [&](ArrayRef<APInt> values, const APInt &actual) {
    SmallVector<APFloat, 3> floats;
    for (auto [type, bits] : llvm::zip_equal(operands, values))
      floats.push_back(decode(type, bits));
    return isResult(actual, oracle(floats));
  });
}
