//===- Patterns.cpp - Warps and barriers ----------------------------------===//

#include "Lowering.h"
#include "PTX/Support/IntExpr.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace mlir::ptx;
using namespace mlir::ptx::to_llvm;
using simt::kWarpSize;
using simt::Space;

/// No op asks this. But a space is a window of the generic addresses, and on no
/// device is one larger than this, or closer to anything else.
Value to_gpu::PortablePlatform::isSharedOrLocal(ImplicitLocOpBuilder &builder,
                                                Space space,
                                                Value generic) const {
  constexpr int64_t kWindowBytes = 1 << 24;
  // Address 0 would be a null pointer, which a cast may treat apart.
  Value second = LLVM::AddrSpaceCastOp::create(
      builder, getPointerType(builder.getContext(), Space::Generic),
      castToPointer(builder, space, Int(builder, 32, 1)));
  Int start = Int(builder, LLVM::PtrToIntOp::create(builder, generic.getType(),
                                                    second)) -
              1;
  return (Int(builder, generic) - start).ult(kWindowBytes);
}

static Int getLane(ImplicitLocOpBuilder &builder) {
  Value lane = gpu::LaneIdOp::create(builder, /*upper_bound=*/nullptr);
  return Int(builder, arith::IndexCastUIOp::create(
                          builder, builder.getI32Type(), lane)) &
         (kWarpSize - 1);
}

static FailureOr<Value> lowerLaneId(ImplicitLocOpBuilder &builder,
                                    simt::LaneIdOp, const Platform &) {
  return getLane(builder).getValue();
}

static FailureOr<Value> lowerThreadIndex(ImplicitLocOpBuilder &builder,
                                         simt::ThreadIndexOp,
                                         const Platform &) {
  using gpu::Dimension;
  auto toWord = [&](Value index) {
    return Int(builder, arith::IndexCastUIOp::create(
                            builder, builder.getI32Type(), index));
  };
  Int index = toWord(gpu::ThreadIdOp::create(builder, Dimension::z));
  for (Dimension axis : {Dimension::y, Dimension::x}) {
    index = index * toWord(gpu::BlockDimOp::create(builder, axis));
    index = index + toWord(gpu::ThreadIdOp::create(builder, axis));
  }
  return index.getValue();
}

/// Naming the source by its difference keeps it within this lane's warp, even
/// where a subgroup holds two.
static FailureOr<Value> lowerShuffle(ImplicitLocOpBuilder &builder,
                                     simt::ShuffleOp op, const Platform &) {
  Int difference(builder, op.getLane());
  if (op.getMode() == simt::ShuffleMode::Index)
    difference = difference ^ getLane(builder);
  Value width = Int(builder, 32, kWarpSize);
  return Value(gpu::ShuffleOp::create(builder, op.getValue(),
                                      difference.getValue(), width,
                                      gpu::ShuffleMode::XOR)
                   .getShuffleResult());
}

static FailureOr<Value> lowerBarrier(ImplicitLocOpBuilder &builder,
                                     simt::BarrierOp, const Platform &) {
  gpu::BarrierOp::create(builder);
  return Value();
}

/// One for no lane only keeps its block from being merged with another.
static FailureOr<Value> lowerWarpBarrier(ImplicitLocOpBuilder &builder,
                                         simt::WarpBarrierOp op,
                                         const Platform &) {
  if (Int(builder, op.getMask()).getConstant() != 0U)
    return failure();
  LLVM::CallIntrinsicOp::create(
      builder, builder.getStringAttr("llvm.sideeffect"), ValueRange());
  return Value();
}

static FailureOr<Value> lowerDynamicShared(ImplicitLocOpBuilder &builder,
                                           simt::DynamicSharedOp op,
                                           const Platform &platform) {
  return Value(LLVM::PtrToIntOp::create(
      builder, op.getType(),
      createAddressOf(builder, platform.dynamicSharedName, Space::Shared)));
}

/// An unwritten register holds some value, and upstream's poison is none.
static FailureOr<Value> lowerPoison(ImplicitLocOpBuilder &builder,
                                    ub::PoisonOp op, const Platform &) {
  TypedAttr zero = builder.getZeroAttr(op.getType());
  if (!zero)
    return failure();
  return Value(arith::ConstantOp::create(builder, zero));
}

void to_gpu::populatePatterns(RewritePatternSet &patterns,
                              const Platform &platform) {
  addLowerings(patterns, platform, lowerThreadIndex, lowerLaneId, lowerShuffle,
               lowerBarrier, lowerWarpBarrier, lowerDynamicShared, lowerPoison);
}
