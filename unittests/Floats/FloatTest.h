//===- FloatTest.h - Checks one legalised op against an oracle --*- C++ -*-===//

#ifndef UNITTESTS_FLOATS_FLOATTEST_H
#define UNITTESTS_FLOATS_FLOATTEST_H

#include "ModelDevice.h"
#include "mlir/IR/Builders.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

namespace mlir::simt {

struct RoundingCase {
  StringLiteral name;
  llvm::RoundingMode mode;
};
inline constexpr std::array<RoundingCase, 4> kRoundings = {
    {{"nearest", APFloat::rmNearestTiesToEven},
     {"zero", APFloat::rmTowardZero},
     {"down", APFloat::rmTowardNegative},
     {"up", APFloat::rmTowardPositive}}};

/// The result of the exactly rounded op `simt.<op>`.
APFloat compute(StringRef op, ArrayRef<APFloat> operands,
                llvm::RoundingMode mode);

/// Whether `bits` are those of `expected`. Any NaN will do for another.
bool isResult(const APInt &bits, const APFloat &expected);

/// The parameter is a set of fields of the target description.
///
/// Operands are edge cases and seeded random numbers. With the environment
/// variable PTX_EXHAUSTIVE, they are all there are, if that is at most 2^32.
class FloatTest : public testing::TestWithParam<std::string> {
public:
  /// Whether a result is right for the operands. All are given as bits.
  using Judge = function_ref<bool(ArrayRef<APInt>, const APInt &)>;

  FloatTest();

  /// Legalises and runs `op`, whose operands are among %a, %b and %c.
  void check(const std::string &op, ArrayRef<Type> operands, Type result,
             Judge isRight);
  /// The same for any code that defines %r.
  void checkBody(const std::string &body, ArrayRef<Type> operands, Type result,
                 Judge isRight, uint64_t numSamples = 1000);
  /// The same for an op on floats that has one right result.
  void checkExact(const std::string &op, ArrayRef<Type> operands, Type result,
                  function_ref<APFloat(ArrayRef<APFloat>)> oracle);

protected:
  static APFloat decode(Type type, const APInt &bits) {
    return {cast<FloatType>(type).getFloatSemantics(), bits};
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  Builder builder{&context};
  Type f16 = builder.getF16Type();
  Type bf16 = builder.getBF16Type();
  Type f32 = builder.getF32Type();
  Type f64 = builder.getF64Type();
};

} // namespace mlir::simt

#endif // UNITTESTS_FLOATS_FLOATTEST_H
