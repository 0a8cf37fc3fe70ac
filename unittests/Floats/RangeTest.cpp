//===- RangeTest.cpp - Ranges against the host's floats -------------------===//

#include "PTX/Dialect/SIMT/Analysis/FloatRange.h"
#include "gtest/gtest.h"

#include <cmath>
#include <random>

using mlir::simt::FloatRange;

static bool contains(const FloatRange &range, float x) {
  if (std::isnan(x))
    return true;
  if (x < range.low || x > range.high)
    return false;
  return x == 0 || std::isinf(x) ||
         (std::ilogb(x) >= range.least &&
          std::fmod(double{x}, std::ldexp(1.0, range.quantum)) == 0);
}

namespace {
class RangeTest : public testing::Test {
protected:
  /// Any float, often with few bits.
  float draw() {
    int bits = random() % 2 == 0 ? 24 : static_cast<int>(random() % 24);
    auto digits = static_cast<float>(random() % (1U << bits));
    int exponent = static_cast<int>(random() % 280) - 150 - bits;
    return std::ldexp(random() % 2 == 0 ? digits : -digits, exponent);
  }

  /// A range that holds `x`, and more or less besides.
  FloatRange around(float x) {
    FloatRange range = FloatRange::constant(32, x);
    if (random() % 4 == 0)
      return FloatRange::any(32);
    return random() % 2 == 0 ? range
                             : range.join(FloatRange::constant(32, draw()));
  }

  std::mt19937 random{static_cast<unsigned>(GTEST_FLAG_GET(random_seed))};
};
} // namespace

TEST_F(RangeTest, HoldsEveryResult) {
  for (unsigned trial = 0; trial < 100000; ++trial) {
    float a = draw(), b = draw();
    // Half the trials cancel, since only then is a sum near its quantum.
    float c = trial % 2 == 0 ? draw() : -a * b;
    float d = trial % 2 == 0 ? b : std::nextafter(-a, b);
    FloatRange x = around(a), y = around(b);
    ASSERT_TRUE(
        contains(x, a) && contains(x.negated(), -a) &&
        contains(x.absolute(), std::abs(a)) &&
        contains(FloatRange::sum(x, around(d)), a + d) &&
        contains(FloatRange::product(x, y, false), a * b) &&
        contains(FloatRange::product(x, x, true), a * a) &&
        contains(FloatRange::quotient(x, y), a / b) &&
        contains(FloatRange::fma(x, y, false, around(c)), std::fma(a, b, c)) &&
        contains(x.join(y).widened(y), a))
        << std::hexfloat << a << ' ' << b << ' ' << c << ' ' << d;
  }
}

TEST_F(RangeTest, ALargeAddendKeepsASumNormal) {
  FloatRange any = FloatRange::any(32);
  auto sumWith = [&](double addend) {
    return FloatRange::fma(any, any, false, FloatRange::constant(32, addend));
  };
  EXPECT_FALSE(sumWith(0x1p-78).mayBeSubnormal());
  EXPECT_TRUE(sumWith(0x1p-79).mayBeSubnormal());
}
