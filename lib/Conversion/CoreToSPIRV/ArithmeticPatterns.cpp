//===- ArithmeticPatterns.cpp - Arithmetic to SPIR-V ----------------------===//
//
// Only what upstream's patterns lack, or lower in a way that loses exactness.
//
//===----------------------------------------------------------------------===//

#include "Patterns.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::simt;

static bool mayContract(Operation *op) {
  arith::FastMathFlagsAttr flags =
      cast<arith::ArithFastMathInterface>(op).getFastMathFlagsAttr();
  return flags && arith::bitEnumContainsAny(flags.getValue(),
                                            arith::FastMathFlags::contract |
                                                arith::FastMathFlags::afn);
}

namespace {
template <typename OpTy, typename TargetOp>
struct FloatArithmeticLowering final : FlavorPattern<OpTy> {
  using FlavorPattern<OpTy>::FlavorPattern;

  typename FlavorPattern<OpTy>::Replacement
  lower(OpTy op, typename OpTy::Adaptor operands,
        ImplicitLocOpBuilder &builder) const override {
    auto result =
        TargetOp::create(builder, operands.getLhs(), operands.getRhs());
    if (!mayContract(op))
      this->flavor.forbidContraction(result);
    return this->with(result->getResults());
  }
};

/// Undecorated, a narrowing and a widening would cancel in some drivers.
template <typename OpTy>
struct FloatConversionLowering final : FlavorPattern<OpTy> {
  using FlavorPattern<OpTy>::FlavorPattern;

  typename FlavorPattern<OpTy>::Replacement
  lower(OpTy op, typename OpTy::Adaptor operands,
        ImplicitLocOpBuilder &builder) const override {
    auto result =
        spirv::FConvertOp::create(builder, op.getType(), operands.getIn());
    this->flavor.forbidContraction(result);
    return this->with(result->getResults());
  }
};

template <typename OpTy>
struct MathLowering final : FlavorPattern<OpTy> {
  using FlavorPattern<OpTy>::FlavorPattern;

  typename FlavorPattern<OpTy>::Replacement
  lower(OpTy op, typename OpTy::Adaptor operands,
        ImplicitLocOpBuilder &builder) const override {
    SmallVector<Value, 2> results =
        this->flavor.buildMath(builder, op, operands.getOperands());
    if (results.empty())
      return std::nullopt;
    if (isa<math::FmaOp>(*op) && !mayContract(op))
      this->flavor.forbidContraction(results.front().getDefiningOp());
    return results;
  }
};

struct Dot4Lowering final : FlavorPattern<Dot4Op> {
  using FlavorPattern::FlavorPattern;

  Replacement lower(Dot4Op op, OpAdaptor operands,
                    ImplicitLocOpBuilder &builder) const override {
    flavor.require(spirv::Capability::DotProduct);
    flavor.require(spirv::Capability::DotProductInput4x8BitPacked);
    flavor.require(spirv::Extension::SPV_KHR_integer_dot_product);
    auto format = builder.getAttr<spirv::PackedVectorFormatAttr>(
        spirv::PackedVectorFormat::PackedVectorFormat4x8Bit);
    Value lhs = operands.getLhs(), rhs = operands.getRhs(), product;
    if (!op.getLhsSigned())
      std::swap(lhs, rhs);
    if (op.getLhsSigned() != op.getRhsSigned())
      product = spirv::SUDotOp::create(builder, op.getType(), lhs, rhs, format);
    else if (op.getLhsSigned())
      product = spirv::SDotOp::create(builder, op.getType(), lhs, rhs, format);
    else
      product = spirv::UDotOp::create(builder, op.getType(), lhs, rhs, format);
    return with(spirv::IAddOp::create(builder, product, operands.getAddend())
                    .getResult());
  }
};
} // namespace

template <typename... Ops>
static void addMathPatterns(Flavor &flavor, RewritePatternSet &patterns) {
  patterns.add<MathLowering<Ops>...>(patterns.getContext(), flavor);
}

void simt::populateArithmeticPatterns(Flavor &flavor,
                                      RewritePatternSet &patterns) {
  patterns
      .add<Dot4Lowering, FloatArithmeticLowering<arith::AddFOp, spirv::FAddOp>,
           FloatArithmeticLowering<arith::SubFOp, spirv::FSubOp>,
           FloatArithmeticLowering<arith::MulFOp, spirv::FMulOp>,
           FloatArithmeticLowering<arith::DivFOp, spirv::FDivOp>,
           FloatConversionLowering<arith::ExtFOp>,
           FloatConversionLowering<arith::TruncFOp>>(patterns.getContext(),
                                                     flavor);
  addMathPatterns<arith::MaxNumFOp, arith::MinNumFOp, arith::MulSIExtendedOp,
                  arith::MulUIExtendedOp, math::AbsFOp, math::AbsIOp,
                  math::CeilOp, math::CosOp, math::CountLeadingZerosOp,
                  math::CountTrailingZerosOp, math::CtPopOp, math::Exp2Op,
                  math::FloorOp, math::FmaOp, math::Log2Op, math::RoundEvenOp,
                  math::RsqrtOp, math::SinOp, math::SqrtOp, math::TruncOp>(
      flavor, patterns);
}
