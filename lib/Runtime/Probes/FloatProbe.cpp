//===- FloatProbe.cpp - Measures a device's float operations --------------===//
//
// The probes are compiled for a target description that claims that every
// operation is exact, so each instruction becomes the device's own operation. A
// wrong result then clears the field that made the claim.
//
//===----------------------------------------------------------------------===//

#include "FloatProbe.h"

#include "Prober.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>
#include <random>

using namespace mlir;
using namespace mlir::ptx;
using simt::TargetDescription;

using Field = uint32_t TargetDescription::*;
using Floats = ArrayRef<APFloat>;
constexpr auto kNearest = APFloat::rmNearestTiesToEven;
constexpr unsigned kThreads = 256;

static constexpr std::array kFields = {&TargetDescription::roundedAdd,
                                       &TargetDescription::roundedFma,
                                       &TargetDescription::roundedDiv,
                                       &TargetDescription::roundedSqrt,
                                       &TargetDescription::roundedConvert,
                                       &TargetDescription::subnormalAdd,
                                       &TargetDescription::subnormalFma,
                                       &TargetDescription::subnormalDiv,
                                       &TargetDescription::subnormalSqrt,
                                       &TargetDescription::subnormalConvert,
                                       &TargetDescription::subnormalCompare,
                                       &TargetDescription::subnormalMinMax,
                                       &TargetDescription::orderedMinMax,
                                       &TargetDescription::roundedFromInteger};

namespace {
/// One thread's part of a trial, as it lies in the buffer.
struct Sample {
  std::array<uint64_t, 3> operands;
  uint64_t result;
};

struct Trial {
  /// PTX from the registers %a, %b and %c to %d.
  std::string code;
  unsigned operandWidth;
  unsigned resultWidth;
  std::function<std::array<uint64_t, 3>(unsigned thread)> draw;
  /// Corrects the description if the result is wrong.
  std::function<void(const Sample &, TargetDescription &)> judge;
};
} // namespace

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

static const llvm::fltSemantics &getSemantics(unsigned width) {
  if (width == 16)
    return APFloat::IEEEhalf();
  return width == 32 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

static APFloat decode(uint64_t bits, unsigned width) {
  return {getSemantics(width), APInt(width, bits & llvm::maxUIntN(width))};
}

static uint64_t encode(const APFloat &value) {
  return value.bitcastToAPInt().getZExtValue();
}

static APFloat convert(APFloat value, unsigned width) {
  bool losesInfo = false;
  value.convert(getSemantics(width), kNearest, &losesInfo);
  return value;
}

static std::array<APFloat, 8> getSpecialValues(unsigned width) {
  const llvm::fltSemantics &semantics = getSemantics(width);
  return {APFloat::getZero(semantics),
          APFloat::getZero(semantics, /*Negative=*/true),
          APFloat::getSmallest(semantics),
          APFloat::getSmallest(semantics, /*Negative=*/true),
          APFloat::getInf(semantics),
          APFloat::getQNaN(semantics),
          APFloat::getSNaN(semantics),
          APFloat::getLargest(semantics, /*Negative=*/true)};
}

/// The same numbers on every run, so that results can be cached.
static uint64_t drawBits(unsigned thread, unsigned stream) {
  std::minstd_rand generator((thread * 8 + stream + 1) * 2654435761U);
  generator.discard(2);
  uint64_t high = generator();
  return (high << 33) ^ (uint64_t{generator()} << 2) ^ (high >> 29);
}

/// A float near 1, near underflow, or near where narrowing underflows; often
/// with a fraction that makes a tie or is hard to divide by.
static APFloat drawFloat(unsigned width, unsigned thread, unsigned stream) {
  const llvm::fltSemantics &semantics = getSemantics(width);
  unsigned fractionBits = APFloat::semanticsPrecision(semantics) - 1;
  uint64_t random = drawBits(thread, stream);
  uint64_t choice = drawBits(thread, stream + 4);
  uint64_t one = encode(APFloat::getOne(semantics));
  uint64_t ones = llvm::maxUIntN(fractionBits);
  std::array<uint64_t, 6> fractions = {
      random, random, random, ones, 1, (random | 1) << (width == 64 ? 28 : 12)};
  APFloat value =
      decode(one | (fractions[choice % fractions.size()] & ones), width);

  int least = APFloat::semanticsMinExponent(semantics);
  int narrower = APFloat::semanticsMinExponent(getSemantics(width / 2));
  std::array exponents = {0, 0, 0, least, least / 2, width > 16 ? narrower : 0};
  int exponent = exponents[thread % exponents.size()] -
                 static_cast<int>((choice >> 8) % 4);
  return scalbn((choice >> 16) % 4 == 0 ? -value : value, exponent, kNearest);
}

static std::array<uint64_t, 3> drawFloats(unsigned width, unsigned thread) {
  auto special = getSpecialValues(width);
  bool isSpecial = thread < special.size() * special.size();
  APFloat a = isSpecial ? special[thread % special.size()]
                        : drawFloat(width, thread, 0);
  APFloat b = isSpecial ? special[thread / special.size()]
                        : drawFloat(width, thread, 1);
  // Only a fused operation leaves something of a * b - a * b.
  APFloat c = thread % 5 == 0 ? -(a * b) : drawFloat(width, thread, 2);
  return {encode(a), encode(b), encode(c)};
}

//===----------------------------------------------------------------------===//
// Trials
//===----------------------------------------------------------------------===//

static bool agrees(const APFloat &actual, const APFloat &expected) {
  return expected.isNaN() ? actual.isNaN() : expected.bitwiseIsEqual(actual);
}

/// A trial with one right result. A wrong one clears the field `keeps` if a
/// subnormal is involved, and otherwise `rounds`, for the narrower of the two
/// widths.
static Trial exactTrial(std::string code, unsigned from, unsigned to,
                        Field rounds, Field keeps, APFloat (*oracle)(Floats),
                        unsigned claimWidth = 0) {
  unsigned width = claimWidth ? claimWidth : std::min(from, to);
  unsigned arity =
      1 + StringRef(code).contains("%b") + StringRef(code).contains("%c");
  auto judge = [=](const Sample &sample, TargetDescription &target) {
    auto operands =
        llvm::map_to_vector(ArrayRef(sample.operands).take_front(arity),
                            [&](uint64_t bits) { return decode(bits, from); });
    APFloat expected = convert(oracle(operands), to);
    if (agrees(decode(sample.result, to), expected))
      return;
    operands.push_back(expected);
    bool isTiny = llvm::any_of(operands, [&](const APFloat &value) {
      return value.isFiniteNonZero() &&
             ilogb(value) <= APFloat::semanticsMinExponent(getSemantics(width));
    });
    target.*(isTiny ? keeps : rounds) &= ~width;
  };
  return {std::move(code), from, to,
          [from](unsigned thread) { return drawFloats(from, thread); }, judge};
}

/// A trial of the claim that an operation on f32 flushes without being asked.
static Trial flushingTrial(std::string code, Field claim,
                           APFloat (*oracle)(Floats)) {
  auto judge = [=](const Sample &sample, TargetDescription &target) {
    auto flush = [](uint64_t bits) {
      APFloat value = decode(bits, 32);
      return value.isDenormal()
                 ? APFloat::getZero(value.getSemantics(), value.isNegative())
                 : value;
    };
    APFloat expected =
        flush(encode(oracle(llvm::map_to_vector(sample.operands, flush))));
    // Devices differ on what rounds up to the least normal number.
    if (!agrees(decode(sample.result, 32), expected) &&
        !expected.isSmallestNormalized())
      target.*claim = 0;
  };
  return {std::move(code), 32, 32,
          [](unsigned thread) { return drawFloats(32, thread); }, judge};
}

/// The square of 1 + 2^-23, less that square once it is rounded, is 2^-46.
static Trial constantFactorsTrial() {
  auto judge = [](const Sample &sample, TargetDescription &target) {
    target.fusesConstants &= sample.result == 0x28800000;
  };
  return {"fma.rn.f32 %d, 0f3F800001, 0f3F800001, %c;", 32, 32,
          [](unsigned) { return std::array<uint64_t, 3>{0, 0, 0xBF800002}; },
          judge};
}

/// A driver may take every f64 to be whole from where every f32 is.
static Trial wholeNumberTrial() {
  auto draw = [](unsigned thread) -> std::array<uint64_t, 3> {
    double x = -std::ldexp(thread, static_cast<int>(thread % 44));
    return {llvm::bit_cast<uint64_t>(thread == 0 ? x : x + 0.25), 0, 0};
  };
  auto judge = [](const Sample &sample, TargetDescription &target) {
    APFloat expected = decode(sample.operands[0], 64);
    expected.roundToIntegral(kNearest);
    if (sample.result != encode(expected))
      target.roundedConvert &= ~64U;
  };
  return {"cvt.rni.f64.f64 %d, %a;", 64, 64, draw, judge};
}

/// A trial of the claim that a fast function flushes. It gives `expected` for
/// the `operand` if so, whether the driver knows the operand or not.
static Trial fastUnitTrial(StringRef function, uint32_t operand,
                           uint32_t expected, bool isConstant) {
  std::string text =
      isConstant ? llvm::formatv("0f{0:X-8}", operand).str() : "%a";
  auto judge = [=](const Sample &sample, TargetDescription &target) {
    // A reciprocal that does not flush is taken for the exact division.
    if (sample.result != expected && function == "rcp")
      target.slowReciprocal = true;
    else if (sample.result != expected)
      target.fastUnitFlushes = false;
  };
  return {llvm::formatv("{0}.approx.ftz.f32 %d, {1};", function, text), 32, 32,
          [=](unsigned) { return std::array<uint64_t, 3>{operand}; }, judge};
}

/// Ties, and numbers just above them, show a conversion that rounds twice.
static Trial integerTrial(unsigned from, bool isSigned, unsigned to) {
  auto draw = [=](unsigned thread) -> std::array<uint64_t, 3> {
    unsigned precision = APFloat::semanticsPrecision(getSemantics(to));
    uint64_t half = uint64_t{1} << (from - precision - 1 - thread % 2);
    uint64_t upper = drawBits(thread, 0) & ~(2 * half - 1);
    return {upper | half | (thread / 2 % 2), 0, 0};
  };
  auto judge = [=](const Sample &sample, TargetDescription &target) {
    APFloat expected(getSemantics(to));
    expected.convertFromAPInt(APInt(64, sample.operands[0]).trunc(from),
                              isSigned, kNearest);
    if (!expected.bitwiseIsEqual(decode(sample.result, to)))
      target.roundedFromInteger &= ~to;
  };
  return {llvm::formatv("cvt.rn.f{0}.{1}{2} %d, %a;", to, isSigned ? 's' : 'u',
                        from),
          from, to, draw, judge};
}

namespace {
/// What PTX promises of an approximate function.
struct Promise {
  StringLiteral instruction;
  bool TargetDescription::*claim;
  double (*exact)(double);
  double (*allowedError)(double operand, double result);
  /// Operands are drawn from [-range, range].
  double range;
};
} // namespace

static Trial approximateTrial(const Promise &promise) {
  auto draw = [=](unsigned thread) -> std::array<uint64_t, 3> {
    auto special = getSpecialValues(32);
    if (thread < special.size() - 1)
      return {encode(special[thread]), 0, 0};
    double x = promise.range *
               (std::ldexp(static_cast<double>(drawBits(thread, 0)), -63) - 1);
    std::array choices = {x, std::rint(x), x / 100, 1 + x / 1000};
    return {encode(convert(APFloat(choices[thread % choices.size()]), 32)), 0,
            0};
  };
  auto judge = [=](const Sample &sample, TargetDescription &target) {
    APFloat operand = decode(sample.operands[0], 32);
    if (operand.isDenormal())
      return;
    double x = operand.convertToDouble();
    double expected = promise.exact(x);
    double actual = decode(sample.result, 32).convertToDouble();
    target.*promise.claim &=
        actual == expected || (std::isnan(actual) && std::isnan(expected)) ||
        (std::isfinite(expected) &&
         std::abs(actual - expected) <= promise.allowedError(x, expected));
  };
  return {llvm::formatv("{0}.approx.ftz.f32 %d, %a;", promise.instruction), 32,
          32, draw, judge};
}

static void addApproximateTrials(std::vector<Trial> &trials) {
  using T = TargetDescription;
  auto ofExp2 = [](double x, double result) {
    return x == std::rint(x) ? 0 : 2.5 * 0x1p-23 * result;
  };
  auto ofLog2 = [](double, double result) {
    return 1.25 * 0x1p-22 * std::max(std::abs(result), 1.0);
  };
  auto ofSine = [](double x, double) {
    return std::exp2(std::abs(x) <= llvm::numbers::pi ? -20.5 : -14.7);
  };
  for (const Promise &promise :
       {Promise{"ex2", &T::accurateExpLog, std::exp2, ofExp2, 125},
        Promise{"lg2", &T::accurateExpLog, std::log2, ofLog2, 400},
        Promise{"sin", &T::accurateSinCos, std::sin, ofSine, 314},
        Promise{"cos", &T::accurateSinCos, std::cos, ofSine, 314}})
    trials.push_back(approximateTrial(promise));

  constexpr uint32_t kSubnormal = 0x00400000, kInfinity = 0x7f800000;
  const std::array<std::tuple<StringLiteral, uint32_t, uint32_t>, 7> flushed = {
      {{"rcp", kSubnormal, kInfinity},
       {"rcp", llvm::bit_cast<uint32_t>(0x1p127F), 0},
       {"sqrt", kSubnormal, 0},
       {"rsqrt", kSubnormal, kInfinity},
       {"ex2", llvm::bit_cast<uint32_t>(-130.0F), 0},
       {"lg2", kSubnormal, llvm::bit_cast<uint32_t>(-INFINITY)},
       {"sin", kSubnormal, 0}}};
  for (auto [function, operand, expected] : flushed)
    for (bool isConstant : {false, true})
      trials.push_back(fastUnitTrial(function, operand, expected, isConstant));
}

static APFloat fuse(Floats x) {
  APFloat result = x[0];
  result.fusedMultiplyAdd(x[1], x[2], kNearest);
  return result;
}

/// The trials that need floats of `width` bits, and at most f32 besides.
static std::vector<Trial> getTrials(unsigned width) {
  using T = TargetDescription;
  std::vector<Trial> trials;
  auto add = [&](const char *code, Field rounds, Field keeps,
                 APFloat (*oracle)(Floats)) {
    trials.push_back(exactTrial(llvm::formatv(code, width), width, width,
                                rounds, keeps, oracle));
  };
  add("add.rn.f{0} %d, %a, %b;", &T::roundedAdd, &T::subnormalAdd,
      [](Floats x) { return x[0] + x[1]; });
  add("mul.rn.f{0} %d, %a, %b;", &T::roundedAdd, &T::subnormalAdd,
      [](Floats x) { return x[0] * x[1]; });
  add("fma.rn.f{0} %d, %a, %b, %c;", &T::roundedFma, &T::subnormalFma, fuse);
  add("min.f{0} %d, %a, %b;", &T::orderedMinMax, &T::subnormalMinMax,
      [](Floats x) { return minimumnum(x[0], x[1]); });
  add("max.f{0} %d, %a, %b;", &T::orderedMinMax, &T::subnormalMinMax,
      [](Floats x) { return maximumnum(x[0], x[1]); });
  add("neg.f{0} %d, %a;", &T::subnormalCompare, &T::subnormalCompare,
      [](Floats x) { return -x[0]; });
  add("abs.f{0} %d, %a;", &T::subnormalCompare, &T::subnormalCompare,
      [](Floats x) { return abs(x[0]); });
  add("setp.ltu.f{0} %p, %a, %b; selp.b{0} %d, %c, %a, %p;",
      &T::subnormalCompare, &T::subnormalCompare,
      [](Floats x) { return x[0] >= x[1] ? x[0] : x[2]; });

  if (width != 16) {
    add("div.rn.f{0} %d, %a, %b;", &T::roundedDiv, &T::subnormalDiv,
        [](Floats x) { return x[0] / x[1]; });
    // Drivers like to multiply by the reciprocal of a constant.
    add("div.rn.f{0} %d, %a, 7.0;", &T::roundedDiv, &T::subnormalDiv,
        [](Floats x) { return x[0] / APFloat(x[0].getSemantics(), 7); });
    add("sqrt.rn.f{0} %d, %a;", &T::roundedSqrt, &T::subnormalSqrt,
        [](Floats x) { return APFloat(std::sqrt(x[0].convertToDouble())); });
    add("cvt.rmi.f{0}.f{0} %d, %a;", &T::subnormalConvert, &T::subnormalConvert,
        [](Floats x) { return APFloat(std::floor(x[0].convertToDouble())); });
    for (bool isSigned : {false, true})
      for (unsigned from = width; from <= 64; from *= 2)
        trials.push_back(integerTrial(from, isSigned, width));
  }
  if (width == 32) {
    trials.push_back(
        flushingTrial("fma.rn.ftz.f32 %d, %a, %b, %c;", &T::flushingFma, fuse));
    trials.push_back(flushingTrial("add.rn.ftz.f32 %d, %a, %b;",
                                   &T::flushingAdd,
                                   [](Floats x) { return x[0] + x[1]; }));
    trials.push_back(flushingTrial("mul.rn.ftz.f32 %d, %a, %b;",
                                   &T::flushingAdd,
                                   [](Floats x) { return x[0] * x[1]; }));
    // A driver may flush at run time, and yet not when it folds constants.
    auto tinyProduct = [](Floats) { return APFloat(-0.0F); };
    trials.push_back(
        flushingTrial("fma.rn.ftz.f32 %d, 0f80800000, 0f3E800000, 0f80000000;",
                      &T::flushingFma, tinyProduct));
    trials.push_back(flushingTrial("mul.rn.ftz.f32 %d, 0f80800000, 0f3E800000;",
                                   &T::flushingAdd, tinyProduct));
    trials.push_back(flushingTrial("mul.rn.ftz.f32 %d, %a, 1.0;",
                                   &T::flushingAdd,
                                   [](Floats x) { return x[0]; }));
    trials.push_back(constantFactorsTrial());
    addApproximateTrials(trials);
    return trials;
  }

  if (width == 64)
    trials.push_back(wholeNumberTrial());
  unsigned narrow = std::min(width, 32U);
  unsigned wide = 2 * narrow;
  Field keeps = &T::subnormalConvert;
  auto addConversion = [&](const char *code, unsigned from, unsigned to,
                           APFloat (*oracle)(Floats)) {
    trials.push_back(exactTrial(llvm::formatv(code, narrow, wide), from, to,
                                &T::roundedConvert, keeps, oracle, narrow));
  };
  auto same = [](Floats x) { return x[0]; };
  addConversion("cvt.f{1}.f{0} %d, %a;", narrow, wide, same);
  addConversion("cvt.rn.f{0}.f{1} %d, %a;", wide, narrow, same);
  // Drivers like to skip a round trip, and to narrow what lies in between.
  // Narrowing in software stops both, and leaves the widening of f16 native.
  if (narrow == 16)
    keeps = &T::roundedConvert;
  addConversion(".reg .b{0} %t; cvt.rn.f{0}.f{1} %t, %a; cvt.f{1}.f{0} %d, %t;",
                wide, wide, [](Floats x) {
                  return convert(
                      x[0], APFloat::getSizeInBits(x[0].getSemantics()) / 2);
                });
  addConversion(".reg .b{1} %x, %y, %z; cvt.f{1}.f{0} %x, %a;"
                "cvt.f{1}.f{0} %y, %b; cvt.f{1}.f{0} %z, %c;"
                "fma.rn.f{1} %x, %x, %y, %z; cvt.rn.f{0}.f{1} %d, %x;",
                narrow, narrow, [](Floats x) {
                  return fuse(llvm::map_to_vector(x, [](const APFloat &value) {
                    return convert(value, 2 * APFloat::getSizeInBits(
                                                  value.getSemantics()));
                  }));
                });
  return trials;
}

//===----------------------------------------------------------------------===//
// Running
//===----------------------------------------------------------------------===//

static std::string writeKernel(ArrayRef<Trial> trials) {
  std::string ptx;
  llvm::raw_string_ostream os(ptx);
  os << llvm::formatv(R"(
.version 7.0
.target sm_80
.address_size 64
.entry probe(.param .u64 buffer) {{
  .reg .u64 %sample;
  .reg .u32 %thread;
  .reg .pred %p;
  ld.param.u64 %sample, [buffer];
  mov.u32 %thread, %tid.x;
  mad.wide.u32 %sample, %thread, {0}, %sample;)",
                      sizeof(Sample));
  for (const Trial &trial : trials)
    os << llvm::formatv(R"(
  {{
    .reg .b{0} %a, %b, %c;
    .reg .b{1} %d;
    ld.global.b{0} %a, [%sample];
    ld.global.b{0} %b, [%sample+8];
    ld.global.b{0} %c, [%sample+16];
    {2}
    st.global.b{1} [%sample+24], %d;
    add.u64 %sample, %sample, {3};
  })",
                        trial.operandWidth, trial.resultWidth, trial.code,
                        kThreads * sizeof(Sample));
  os << "\n  ret;\n}\n";
  return ptx;
}

static LogicalResult runTrials(Device &device, MLIRContext *context,
                               const Target &hopeful, ArrayRef<Trial> trials) {
  std::vector<Sample> samples;
  for (const Trial &trial : trials)
    for (unsigned thread : llvm::seq(kThreads))
      samples.push_back({trial.draw(thread), 0});
  size_t bytes = samples.size() * sizeof(Sample);
  std::vector<uint32_t> words(bytes / sizeof(uint32_t));
  std::memcpy(words.data(), samples.data(), bytes);
  if (failed(runProbe(device, context, hopeful, writeKernel(trials), words,
                      kThreads)))
    return failure();
  std::memcpy(samples.data(), words.data(), bytes);
  for (auto [index, sample] : llvm::enumerate(samples))
    trials[index / kThreads].judge(sample, device.getInfo().target.description);
  return success();
}

LogicalResult ptx::probeFloats(Device &device, MLIRContext *context) {
  TargetDescription &measured = device.getInfo().target.description;
  for (Field field : kFields)
    measured.*field = 16 | 32 | 64;
  measured.accurateExpLog = measured.accurateSinCos = true;
  measured.fastUnitFlushes = measured.fusesConstants = true;
  measured.slowReciprocal = false;
  measured.flushingFma = measured.flushingAdd = 32;
  const Target hopeful = device.getInfo().target;

  if (failed(runTrials(device, context, hopeful, getTrials(32))))
    return failure();
  // The other widths are optional, so a device may refuse their probes.
  ScopedDiagnosticHandler quiet(context,
                                [](Diagnostic &) { return success(); });
  for (unsigned width : {16, 64})
    if ((width == 64 && !measured.hasF64) ||
        failed(runTrials(device, context, hopeful, getTrials(width))))
      for (Field field : kFields)
        measured.*field &= ~width;
  return success();
}
