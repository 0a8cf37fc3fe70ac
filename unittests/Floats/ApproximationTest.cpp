//===- ApproximationTest.cpp - Approximations against the host ------------===//
//
// The model device's estimates are up to two ulp off, which adds to the bounds.
//
//===----------------------------------------------------------------------===//

#include "FloatTest.h"

#include <cmath>

using llvm::formatv;

namespace mlir::simt {

constexpr double kUlp = 0x1p-23;

namespace {
struct FunctionCase {
  StringLiteral name;
  double (*exact)(double);
  double relativeError;
  double absoluteError;
  /// No accuracy is promised for a greater finite operand.
  double range = INFINITY;
};
} // namespace

static bool isClose(const APFloat &actual, double expected, bool ftz,
                    double relativeError, double absoluteError = 0) {
  APFloat rounded = convertTo(APFloat(expected), APFloat::IEEEsingle());
  if (rounded.isNaN() || actual.isNaN())
    return rounded.isNaN() && actual.isNaN();
  if (ftz && actual.isDenormal())
    return false;
  if (expected == 0 || std::isinf(expected))
    return actual.bitwiseIsEqual(rounded);
  // An error may cross the threshold of flushing or of overflow.
  constexpr double kOverflow = 0x1p128;
  auto clamp = [&](double x) { return std::clamp(x, -kOverflow, kOverflow); };
  double step = ftz && actual.isZero() ? 0x1p-126 : 0x1p-149;
  return std::abs(clamp(actual.convertToDouble()) - clamp(expected)) <=
         std::abs(clamp(expected)) * relativeError + absoluteError + step;
}

TEST_P(FloatTest, ApproximateFunctions) {
  const std::array<FunctionCase, 7> functions = {
      {{"rcp", [](double x) { return 1 / x; }, 3 * kUlp, 0},
       {"sqrt", std::sqrt, 3 * kUlp, 0},
       {"rsqrt", [](double x) { return 1 / std::sqrt(x); }, 3 * kUlp, 0},
       {"exp2", std::exp2, 2 * kUlp, 0},
       {"log2", std::log2, 2 * kUlp, 2 * kUlp},
       {"sin", std::sin, 0, 4 * kUlp, 100 * llvm::numbers::pi},
       {"cos", std::cos, 0, 4 * kUlp, 100 * llvm::numbers::pi}}};
  for (const FunctionCase &function : functions) {
    for (bool ftz : {false, true}) {
      check(formatv("simt.approximate <{0}> {1} %a : f32", function.name,
                    ftz ? "ftz" : ""),
            f32, f32, [&](ArrayRef<APInt> operands, const APInt &bits) {
              APFloat operand = decode(f32, operands[0]);
              double x = (ftz ? flushed(operand) : operand).convertToDouble();
              APFloat actual = decode(f32, bits);
              if (std::isfinite(x) && std::abs(x) > function.range)
                return std::abs(actual.convertToDouble()) <= 1 + 2 * kUlp;
              bool isExact = function.name == "exp2" && x == std::rint(x);
              return isClose(actual, function.exact(x), ftz,
                             isExact ? 0 : function.relativeError,
                             function.absoluteError);
            });
    }
  }
}

TEST_P(FloatTest, ApproximateDiv) {
  for (bool ftz : {false, true}) {
    for (bool fullRange : {false, true}) {
      check(formatv("simt.approximate_div {0} {1} %a, %b", ftz ? "ftz" : "",
                    fullRange ? "full_range" : ""),
            {f32, f32}, f32, [&](ArrayRef<APInt> operands, const APInt &bits) {
              auto read = [&](unsigned index) {
                APFloat value = decode(f32, operands[index]);
                return (ftz ? flushed(value) : value).convertToDouble();
              };
              double divisor = read(1);
              // The model's estimate of this reciprocal may be subnormal.
              if (!fullRange && ftz &&
                  std::abs(std::abs(divisor) / 0x1p126 - 1) < 4 * kUlp)
                return true;
              if (!fullRange && std::abs(divisor) > 0x1p126)
                divisor *= INFINITY;
              return isClose(decode(f32, bits), read(0) / divisor, ftz,
                             4 * kUlp);
            });
    }
  }
}

} // namespace mlir::simt
