//===- ConversionTest.cpp - Exact conversions against APFloat -------------===//

#include "FloatTest.h"

#include "llvm/ADT/APSInt.h"

using llvm::formatv;

namespace mlir::simt {

static APFloat convertFinite(const APFloat &value,
                             const llvm::fltSemantics &semantics,
                             llvm::RoundingMode mode) {
  APFloat result = convertTo(value, semantics, mode);
  return result.isFinite() || value.isNaN()
             ? result
             : APFloat::getLargest(semantics, value.isNegative());
}

TEST_P(FloatTest, BetweenFloats) {
  Type e4m3 = builder.getType<Float8E4M3FNType>();
  std::array<Type, 6> types = {
      e4m3, builder.getType<Float8E5M2Type>(), f16, bf16, f32, f64};
  for (Type from : types) {
    for (Type to : types) {
      const auto &semantics = cast<FloatType>(to).getFloatSemantics();
      checkExact(formatv("simt.fconvert finite %a : {0} to {1}", from, to),
                 from, to, [&](ArrayRef<APFloat> x) {
                   return convertFinite(x[0], semantics,
                                        APFloat::rmNearestTiesToEven);
                 });
      auto oracle = [&](const APFloat &value, llvm::RoundingMode mode) {
        return to == e4m3 ? convertFinite(value, semantics, mode)
                          : convertTo(value, semantics, mode);
      };
      for (const RoundingCase &rounding : kRoundings)
        checkExact(formatv("simt.fconvert round<{0}> %a : {1} to {2}",
                           rounding.name, from, to),
                   from, to, [&](ArrayRef<APFloat> x) {
                     return oracle(x[0], rounding.mode);
                   });
    }
  }
}

TEST_P(FloatTest, RoundToWhole) {
  for (Type type : {f16, bf16, f32, f64})
    for (const RoundingCase &rounding : kRoundings)
      checkExact(formatv("simt.fround <{0}> %a : {1}", rounding.name, type),
                 type, type, [&](ArrayRef<APFloat> x) {
                   APFloat result = x[0];
                   result.roundToIntegral(rounding.mode);
                   return result;
                 });
}

/// Calls `check` with each integer type, signedness and rounding, and the text
/// of the last two.
template <typename Check>
static void forEachInteger(Builder &builder, Check check) {
  for (unsigned width : {8, 16, 32, 64})
    for (bool isSigned : {false, true})
      for (const RoundingCase &rounding : kRoundings)
        check(Type(builder.getIntegerType(width)), isSigned, rounding.mode,
              formatv("<{0}> {1}", rounding.name, isSigned ? "signed" : "")
                  .str());
}

TEST_P(FloatTest, FromIntegers) {
  for (Type type : {f16, bf16, f32, f64}) {
    forEachInteger(builder, [&](Type integer, bool isSigned,
                                llvm::RoundingMode mode, StringRef modifiers) {
      check(formatv("simt.int_to_float {0} %a : {1} to {2}", modifiers, integer,
                    type),
            integer, type, [&](ArrayRef<APInt> x, const APInt &actual) {
              APFloat expected(cast<FloatType>(type).getFloatSemantics());
              expected.convertFromAPInt(x[0], isSigned, mode);
              return expected.bitcastToAPInt() == actual;
            });
    });
  }
}

TEST_P(FloatTest, ToIntegers) {
  for (Type type : {f16, bf16, f32, f64}) {
    forEachInteger(builder, [&](Type integer, bool isSigned,
                                llvm::RoundingMode mode, StringRef modifiers) {
      check(formatv("simt.float_to_int {0} %a : {1} to {2}", modifiers, type,
                    integer),
            type, integer, [&](ArrayRef<APInt> x, const APInt &actual) {
              // APFloat saturates too, and takes NaN to zero.
              llvm::APSInt expected(actual.getBitWidth(), !isSigned);
              bool isExact = false;
              decode(type, x[0]).convertToInteger(expected, mode, &isExact);
              return APInt(expected) == actual;
            });
    });
  }
}

} // namespace mlir::simt
