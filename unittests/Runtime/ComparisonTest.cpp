//===- ComparisonTest.cpp - Two devices' results --------------------------===//

#include "PTX/Runtime/Comparison.h"

#include "gmock/gmock.h"

using namespace mlir;
using namespace mlir::ptx;

using Numbers = std::vector<StringRef>;

/// The printed verdict, after a sign that says whether the buffers agree.
static std::string compare(StringRef typeName, const Numbers &values,
                           const Numbers &reference, Tolerance tolerance = {}) {
  const ElementType &type = *ElementType::lookup(typeName);
  auto encode = [&](const Numbers &numbers) {
    std::vector<uint8_t> data;
    for (StringRef number : numbers)
      llvm::cantFail(type.encode(number, data));
    return data;
  };
  std::string line;
  llvm::raw_string_ostream os(line);
  bool agree = succeeded(compareBuffers(os, "b", encode(values),
                                        encode(reference), type, tolerance));
  return ((agree ? "+ " : "- ") + StringRef(line).split(", ").second.trim())
      .str();
}

TEST(Comparison, BitsMustMatchByDefault) {
  EXPECT_EQ(compare("f32", {"1", "inf"}, {"1", "inf"}), "+ identical");
  EXPECT_EQ(compare("f32", {"1", "0"}, {"1", "-0"}),
            "- 1 different, first b[1]: 0 against -0");
  EXPECT_EQ(compare("f64", {"5e-324"}, {"0"}),
            "- 1 different, first b[0]: 5e-324 against 0");
}

TEST(Comparison, NaNMatchesOnlyNaN) {
  EXPECT_EQ(compare("f16", {"0x7e00"}, {"0xffff"}), "+ within 0");
  EXPECT_EQ(compare("f32", {"nan", "1"}, {"1", "nan"}, {1e30, 1}),
            "- 2 different, first b[0]: nan against 1");
}

TEST(Comparison, NoToleranceReachesInfinity) {
  EXPECT_EQ(compare("f32", {"1", "-inf"}, {"inf", "inf"}, {1, 1}),
            "- 2 different, first b[0]: 1 against inf");
}

TEST(Comparison, TolerancesAddUp) {
  EXPECT_EQ(compare("bf16", {"5.5"}, {"4"}, {0.5, 0.25}), "+ within 1.5");
  EXPECT_EQ(compare("bf16", {"2.25"}, {"4"}, {0.5, 0.25}),
            "- 1 different, first b[0]: 2.25 against 4");
}

TEST(Comparison, IntegersHaveNoTolerance) {
  EXPECT_EQ(compare("s32", {"-1"}, {"-2"}, {10, 10}),
            "- 1 different, first b[0]: -1 against -2");
}

TEST(Comparison, TrailingBytesCount) {
  const uint8_t data[] = {0, 0, 1}, reference[] = {0, 0, 2};
  EXPECT_TRUE(failed(compareBuffers(llvm::nulls(), "b", data, reference,
                                    *ElementType::lookup("u16"), {})));
}
