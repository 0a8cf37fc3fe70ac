//===- MathPatterns.cpp - Arithmetic that is special on AMDGPU ------------===//
//
// The upstream patterns convert everything else.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::ptx;
using namespace mlir::ptx::amdgpu;

/// Whether `op` asks for the transcendental unit. That gives f32 to 1 ulp, and
/// flushes subnormals.
template <typename OpT>
static bool isApproximate(OpT op) {
  return op.getType().isF32() &&
         bitEnumContainsAll(op.getFastmath(), arith::FastMathFlags::afn);
}

static constexpr StringLiteral kSqrt = "llvm.amdgcn.sqrt";
static constexpr StringLiteral kRsqrt = "llvm.amdgcn.rsq";
static constexpr StringLiteral kExp2 = "llvm.amdgcn.exp2";
static constexpr StringLiteral kLog2 = "llvm.amdgcn.log";
static constexpr StringLiteral kSin = "llvm.amdgcn.sin";
static constexpr StringLiteral kCos = "llvm.amdgcn.cos";

template <typename OpT, const StringLiteral &Intrinsic>
static FailureOr<Value> lowerApproximate(ImplicitLocOpBuilder &builder, OpT op,
                                         const ModuleInfo &) {
  if (!isApproximate(op))
    return failure();
  Value operand = op.getOperand();
  // The unit measures angles in turns.
  if (isa<math::SinOp, math::CosOp>(op.getOperation())) {
    Value turnsPerRadian = LLVM::ConstantOp::create(
        builder, builder.getF32FloatAttr(llvm::numbers::inv_pif / 2));
    operand = LLVM::FMulOp::create(builder, operand, turnsPerRadian);
  }
  return createIntrinsic(builder, op.getType(), Intrinsic, operand);
}

static FailureOr<Value> lowerDivide(ImplicitLocOpBuilder &builder,
                                    arith::DivFOp op, const ModuleInfo &) {
  // Without the flag: LLVM's approximate f64 division mishandles infinities.
  if (!isApproximate(op))
    return LLVM::FDivOp::create(builder, op.getLhs(), op.getRhs()).getResult();
  Value reciprocal =
      createIntrinsic(builder, op.getType(), "llvm.amdgcn.rcp", op.getRhs());
  return LLVM::FMulOp::create(builder, op.getLhs(), reciprocal).getResult();
}

/// LLVM's approximate f64 `rsqrt` gives NaN for zero and infinity.
static FailureOr<Value> lowerWideRsqrt(ImplicitLocOpBuilder &builder,
                                       math::RsqrtOp op, const ModuleInfo &) {
  if (!op.getType().isF64())
    return failure();
  Value one = LLVM::ConstantOp::create(builder, builder.getF64FloatAttr(1));
  Value root = LLVM::SqrtOp::create(builder, op.getOperand());
  return LLVM::FDivOp::create(builder, one, root).getResult();
}

static constexpr StringLiteral kMinimum = "llvm.minimumnum";
static constexpr StringLiteral kMaximum = "llvm.maximumnum";

/// Unlike `llvm.minnum`, these ignore a signalling NaN and order the zeros.
template <typename OpT, const StringLiteral &Intrinsic>
static FailureOr<Value> lowerMinMax(ImplicitLocOpBuilder &builder, OpT op,
                                    const ModuleInfo &) {
  return createIntrinsic(builder, op.getType(), Intrinsic, op->getOperands());
}

static FailureOr<Value> lowerDot4(ImplicitLocOpBuilder &builder,
                                  simt::Dot4Op op, const ModuleInfo &info) {
  Type i32 = op.getType();
  auto getFlag = [&](bool flag) {
    return createConstant(builder, builder.getI1Type(), flag ? -1 : 0);
  };
  auto dot = [&](StringRef name, Value lhs, Value rhs, Value addend) {
    return createIntrinsic(builder, i32, name,
                           {lhs, rhs, addend, /*clamp=*/getFlag(false)});
  };
  Value lhs = op.getLhs();
  Value rhs = op.getRhs();
  if (!op.getLhsSigned() && !op.getRhsSigned())
    return dot("llvm.amdgcn.udot4", lhs, rhs, op.getAddend());
  if (info.chip.hasMixedDot)
    return createIntrinsic(builder, i32, "llvm.amdgcn.sudot4",
                           {getFlag(op.getLhsSigned()), lhs,
                            getFlag(op.getRhsSigned()), rhs, op.getAddend(),
                            /*clamp=*/getFlag(false)});
  constexpr StringLiteral kSignedDot = "llvm.amdgcn.sdot4";
  if (op.getLhsSigned() && op.getRhsSigned())
    return dot(kSignedDot, lhs, rhs, op.getAddend());

  // The top bit of an unsigned byte counts 128, and that of a signed one -128.
  if (op.getRhsSigned())
    std::swap(lhs, rhs);
  Value low = LLVM::AndOp::create(builder, rhs,
                                  createConstant(builder, i32, 0x7f7f7f7f));
  Value top = LLVM::XOrOp::create(builder, rhs, low);
  Value lowSum = dot(kSignedDot, lhs, low, op.getAddend());
  Value topSum = dot(kSignedDot, lhs, top, createConstant(builder, i32, 0));
  return LLVM::SubOp::create(builder, lowSum, topSum).getResult();
}

/// An unwritten register holds some value: it must not spoil the bits that it
/// is combined with.
static FailureOr<Value> lowerPoison(ImplicitLocOpBuilder &builder,
                                    ub::PoisonOp op, const ModuleInfo &) {
  if (!LLVM::isCompatibleType(op.getType()))
    return failure();
  Value poison = LLVM::PoisonOp::create(builder, op.getType());
  return LLVM::FreezeOp::create(builder, poison).getResult();
}

void amdgpu::populateMathPatterns(RewritePatternSet &patterns,
                                  const ModuleInfo &info) {
  addLowerings(patterns, info, lowerApproximate<math::SqrtOp, kSqrt>,
               lowerApproximate<math::RsqrtOp, kRsqrt>,
               lowerApproximate<math::Exp2Op, kExp2>,
               lowerApproximate<math::Log2Op, kLog2>,
               lowerApproximate<math::SinOp, kSin>,
               lowerApproximate<math::CosOp, kCos>, lowerDivide, lowerWideRsqrt,
               lowerMinMax<arith::MinNumFOp, kMinimum>,
               lowerMinMax<arith::MaxNumFOp, kMaximum>, lowerDot4, lowerPoison);
}
