//===- ProgramTest.cpp - Random programs against APFloat ------------------===//
//
// What the range analysis proves, and the checks that ops share, show only when
// ops are combined.
//
//===----------------------------------------------------------------------===//

#include "FloatTest.h"

#include <cmath>
#include <random>

using namespace mlir;
using namespace mlir::simt;
using llvm::formatv;
using Floats = ArrayRef<APFloat>;

constexpr unsigned kNumInputs = 3;
constexpr unsigned kNumIterations = 3;

namespace {
/// A loop over random ops. The first values are loop-carried, and the result is
/// a hash of some values of the last iteration.
class Program {
public:
  enum class Ops : uint8_t { Any, MostlyFmas };

  Program(FloatType type, Ops ops, std::mt19937_64 &random);

  std::string print() const;
  uint64_t run(ArrayRef<APInt> arguments) const;

private:
  struct Step {
    /// Code that defines the next value.
    std::string text;
    SmallVector<size_t, 3> operands;
    std::function<APFloat(Floats)> compute;
  };

  size_t getNumValues() const { return 2 * kNumInputs + steps.size(); }
  size_t addConstant();
  size_t pickOperand();
  void add(StringRef op, SmallVector<size_t, 3> operands,
           std::function<APFloat(Floats)> compute);
  void addRounded(StringRef name, unsigned arity);
  void addSaturation();
  void addAny();
  void addFmas();

  mutable FloatType type;
  std::mt19937_64 &random;
  std::vector<Step> steps;
  SmallVector<size_t> carried, hashed;
  /// Whether each carried value starts as zero, or as an input.
  SmallVector<bool> startsAtZero;
};
} // namespace

static std::string getName(size_t value) {
  return value < kNumInputs ? formatv("%{0}", "abc"[value]).str()
                            : formatv("%v{0}", value).str();
}

size_t Program::addConstant() {
  // Those of a maths library, and some near the edges of the checks.
  constexpr std::array kConstants = {
      0.0,     -0.0,     1.0,      -1.0,    0.5,      252.0,   12582913.0,
      -1.7,    1.4e-8,   0x1p-40,  0x3p-64, 0x1p-100, 3e-31,   0x1p-126,
      0x1p100, 0x3p-149, 0x1.8p23, 0x1p-78, 1e38,     HUGE_VAL};
  APFloat value = convertTo(APFloat(kConstants[random() % kConstants.size()]),
                            type.getFloatSemantics());
  add(formatv("arith.constant {0:x}", value.bitcastToAPInt().getZExtValue())
          .str(),
      {}, [=](Floats) { return value; });
  return getNumValues() - 1;
}

size_t Program::pickOperand() {
  switch (random() % 4) {
  case 0:
    return addConstant();
  case 1:
    return random() % getNumValues();
  default:
    return getNumValues() - 1 - random() % 4;
  }
}

void Program::add(StringRef op, SmallVector<size_t, 3> operands,
                  std::function<APFloat(Floats)> compute) {
  steps.push_back({formatv("{0} = {1} {2} : {3}", getName(getNumValues()), op,
                           llvm::join(llvm::map_range(operands, getName), ", "),
                           Type(type)),
                   std::move(operands), std::move(compute)});
}

void Program::addRounded(StringRef name, unsigned arity) {
  SmallVector<size_t, 3> operands;
  while (operands.size() < arity)
    operands.push_back(pickOperand());
  RoundingCase rounding = kRoundings[random() % 8 == 0 ? random() % 4 : 0];
  bool ftz = rounding.name == "nearest" && random() % 8 == 0;
  add(formatv("simt.{0} round<{1}> {2}", name, rounding.name, ftz ? "ftz" : "")
          .str(),
      operands, [=](Floats x) {
        return ftz ? flushed(compute(name, llvm::map_to_vector(x, flushed),
                                     rounding.mode))
                   : compute(name, x, rounding.mode);
      });
}

/// As `.sat` is lowered, and then rounded to a whole number as `expf` does.
void Program::addSaturation() {
  size_t operand = pickOperand();
  std::string name = getName(getNumValues());
  steps.push_back({formatv(R"(
    {0}.bits = arith.bitcast {1} : f32 to i32
    {0}.zero = arith.constant 0 : i32
    {0}.one = arith.constant 0x3f800000 : i32
    {0}.inf = arith.constant 0x7f800000 : i32
    {0}.low = arith.cmpi ugt, {0}.bits, {0}.inf : i32
    {0}.min = arith.minui {0}.bits, {0}.one : i32
    {0}.sat = arith.select {0}.low, {0}.zero, {0}.min : i32
    {0} = arith.bitcast {0}.sat : i32 to f32)",
                           name, getName(operand)),
                   {operand},
                   [](Floats x) {
                     return minimumnum(maximumnum(x[0], APFloat(0.0F)),
                                       APFloat(1.0F));
                   }});
  size_t saturated = getNumValues() - 1;
  size_t factor = addConstant();
  add("simt.fma round<down>", {saturated, factor, addConstant()},
      [](Floats x) { return compute("fma", x, APFloat::rmTowardNegative); });
}

void Program::addAny() {
  switch (random() % 20) {
  case 0:
    return addRounded("fdiv", 2);
  case 1:
    return addRounded("fsqrt", 1);
  case 2:
    return add("arith.negf", {pickOperand()}, [](Floats x) { return -x[0]; });
  case 3:
    return add("math.absf", {pickOperand()},
               [](Floats x) { return abs(x[0]); });
  case 4:
    return add("simt.fmin", {pickOperand(), pickOperand()},
               [](Floats x) { return minimumnum(x[0], x[1]); });
  case 5:
    return add("simt.fmax", {pickOperand(), pickOperand()},
               [](Floats x) { return maximumnum(x[0], x[1]); });
  case 6:
    return add("simt.flush", {pickOperand()},
               [](Floats x) { return flushed(x[0]); });
  case 7:
    return type.isF32() ? addSaturation() : addRounded("fma", 3);
  case 8:
  case 9:
  case 10:
    return addRounded("fadd", 2);
  case 11:
  case 12:
  case 13:
    return addRounded("fmul", 2);
  default:
    return addRounded("fma", 3);
  }
}

/// A series that is long enough for its slow path to be a loop, or nearly.
void Program::addFmas() {
  for (uint64_t count = 8 + random() % (random() % 8 == 0 ? 400 : 30);
       count > 0; --count)
    if (random() % 8 == 0)
      add("arith.negf", {pickOperand()}, [](Floats x) { return -x[0]; });
    else
      add("simt.fma round<nearest>",
          {pickOperand(), pickOperand(), pickOperand()}, [](Floats x) {
            return compute("fma", x, APFloat::rmNearestTiesToEven);
          });
}

Program::Program(FloatType type, Ops ops, std::mt19937_64 &random)
    : type(type), random(random) {
  // Mostly short, since one failed check hides the faults of the others. The
  // long ones have several runs.
  bool isLong = ops == Ops::Any && random() % 8 == 0;
  for (uint64_t count = 2 + random() % (isLong ? 80 : 8); count > 0; --count) {
    if (ops == Ops::MostlyFmas && count % 3 == 2)
      addFmas();
    addAny();
  }
  for (unsigned index = 0; index < kNumInputs; ++index) {
    carried.push_back(getNumValues() - 1 - random() % (steps.size() + 1));
    startsAtZero.push_back(random() % 2 == 0);
  }
  for (size_t value = 2 * kNumInputs; value < getNumValues(); ++value)
    if (random() % 2 == 0)
      hashed.push_back(value);
}

std::string Program::print() const {
  Type bits = IntegerType::get(type.getContext(), type.getWidth());
  auto getStart = [&](size_t index) {
    return startsAtZero[index] ? "%zero" : getName(index);
  };
  std::string text = formatv(R"(
    %zero = arith.constant 0.0 : {0}
    %h0 = arith.constant 0 : {1}
    %one = arith.constant 1 : {1}
    %odd = arith.constant 1000003 : {1}
    %trips = arith.constant {2} : {1}
    cf.br ^loop(%one, {3}, {4}, {5} : {1}, {0}, {0}, {0})
  ^loop(%trip: {1}, %v3: {0}, %v4: {0}, %v5: {0}):
)",
                             Type(type), bits, kNumIterations, getStart(0),
                             getStart(1), getStart(2));
  for (const Step &step : steps)
    text += step.text + "\n";
  text += formatv(R"(
    %next = arith.addi %trip, %one : {1}
    %more = arith.cmpi ult, %trip, %trips : {1}
    cf.cond_br %more, ^loop(%next, {2} : {1}, {0}, {0}, {0}), ^done
  ^done:)",
                  Type(type), bits,
                  llvm::join(llvm::map_range(carried, getName), ", "));
  for (auto [index, value] : llvm::enumerate(hashed))
    text += formatv(R"(
    {2}.nan = arith.cmpf uno, {2}, {2} : {0}
    {2}.raw = arith.bitcast {2} : {0} to {1}
    {2}.key = arith.select {2}.nan, %one, {2}.raw : {1}
    {2}.old = arith.muli %h{3}, %odd : {1}
    %h{4} = arith.addi {2}.old, {2}.key : {1})",
                    Type(type), bits, getName(value), index, index + 1);
  return text +
         formatv("\n%r = arith.addi %h{0}, %h0 : {1}", hashed.size(), bits)
             .str();
}

uint64_t Program::run(ArrayRef<APInt> arguments) const {
  const llvm::fltSemantics &semantics = type.getFloatSemantics();
  SmallVector<APFloat> values, next;
  for (auto [bits, isZero] : llvm::zip_equal(arguments, startsAtZero)) {
    values.emplace_back(semantics, bits);
    next.push_back(isZero ? APFloat::getZero(semantics) : values.back());
  }
  auto getValue = [&](size_t index) { return values[index]; };
  for (unsigned iteration = 0; iteration < kNumIterations; ++iteration) {
    values.truncate(kNumInputs);
    values.append(next);
    for (const Step &step : steps)
      values.push_back(
          step.compute(llvm::map_to_vector(step.operands, getValue)));
    next = llvm::map_to_vector(carried, getValue);
  }

  uint64_t hash = 0;
  for (const APFloat &value : llvm::map_range(hashed, getValue))
    hash = hash * 1000003 +
           (value.isNaN() ? 1 : value.bitcastToAPInt().getZExtValue());
  return hash & llvm::maxUIntN(type.getWidth());
}

namespace mlir::simt {

TEST_P(FloatTest, Programs) {
  std::mt19937_64 random(GTEST_FLAG_GET(random_seed));
  for (unsigned index = 0; index < 150 && !HasFailure(); ++index) {
    auto type = cast<FloatType>(index % 8 == 0 ? f64 : f32);
    Program program(
        type, index % 8 == 1 ? Program::Ops::MostlyFmas : Program::Ops::Any,
        random);
    checkBody(
        program.print(), {type, type, type},
        builder.getIntegerType(type.getWidth()),
        [&](ArrayRef<APInt> arguments, const APInt &hash) {
          return hash == program.run(arguments);
        },
        /*numSamples=*/60);
  }
}

} // namespace mlir::simt
