//===- IntExprTest.cpp - Folding by known bits ----------------------------===//

#include "PTX/Support/IntExpr.h"

#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::ptx;

namespace {
class IntExpr : public testing::Test {
protected:
  IntExpr() {
    context.loadDialect<arith::ArithDialect>();
    builder.setInsertionPointToEnd(&block);
  }

  Int unknown() {
    return {builder, block.addArgument(builder.getI32Type(), builder.getLoc())};
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  Block block;
  ImplicitLocOpBuilder builder{UnknownLoc::get(&context), &context};
};
} // namespace

TEST_F(IntExpr, ConstantsFoldWithoutOps) {
  Int value(builder, 32, -200);
  EXPECT_EQ((value * 3 + 601).getConstant(), 1U);
  EXPECT_EQ(value.field(4, 8, /*isSigned=*/true).getConstant(), 0xfffffff3U);
  EXPECT_EQ(value.saturate(8, /*isSigned=*/true).getConstant(), 0xffffff80U);
  EXPECT_EQ(value.saturate(8, /*isSigned=*/false).getConstant(), 0U);
  EXPECT_EQ(value.withField(8, 8, value).getConstant(), 0xffff3838U);
  EXPECT_EQ(value.zext(64).countLeadingZeros().getConstant(), 32U);
  EXPECT_EQ(value.sext(64).countOnes().getConstant(), 59U);
  EXPECT_TRUE(block.empty());
}

TEST_F(IntExpr, MasksDecideGuards) {
  Int amount = unknown() & 31;
  EXPECT_EQ(amount.ult(32).getConstant(), 1U);
  EXPECT_EQ(amount.ult(31).getConstant(), std::nullopt);
  EXPECT_EQ(amount.umin(32).getValue(), amount.getValue());
  EXPECT_EQ(Int(builder, amount.getValue()).slt(0).getConstant(), 0U);
}

TEST_F(IntExpr, TruncationUndoesExtension) {
  Int value = unknown();
  EXPECT_EQ(value.sext(64).trunc(32).getValue(), value.getValue());
}
