//===- ThreadPatterns.cpp - Indices, warps and barriers -------------------===//
//
// A subgroup holds one or more whole warps: narrower ones have been emulated.
//
//===----------------------------------------------------------------------===//

#include "PTX/Dialect/SIMT/IR/Attributes.h"
#include "Patterns.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::simt;
using spirv::Capability;

/// The first lane of this thread's warp in its subgroup.
static Value getWarpStart(ImplicitLocOpBuilder &builder, Flavor &flavor) {
  Value thread =
      flavor.loadBuiltIn(builder, spirv::BuiltIn::LocalInvocationId, 0);
  return spirv::BitwiseAndOp::create(
      builder, thread,
      createI32(builder, flavor.getTarget().subgroupSize - kWarpSize));
}

/// The running lanes of this thread's warp for which `predicate` holds.
static Value ballot(ImplicitLocOpBuilder &builder, Flavor &flavor,
                    Value predicate) {
  flavor.require(Capability::GroupNonUniformBallot);
  Value words = spirv::GroupNonUniformBallotOp::create(
      builder, VectorType::get({4}, builder.getI32Type()),
      spirv::Scope::Subgroup, predicate);
  if (flavor.getTarget().subgroupSize == kWarpSize)
    return spirv::CompositeExtractOp::create(builder, words, 0);
  Value start = getWarpStart(builder, flavor);
  Value index = spirv::ShiftRightLogicalOp::create(
      builder, start, createI32(builder, llvm::Log2_32(kWarpSize)));
  return spirv::VectorExtractDynamicOp::create(builder, words, index);
}

template <typename OpTy>
static Value reduce(ImplicitLocOpBuilder &builder, Value value) {
  return OpTy::create(builder, value.getType(), spirv::Scope::Subgroup,
                      spirv::GroupOperation::Reduce, value,
                      /*cluster_size=*/nullptr);
}

static void createBarrier(ImplicitLocOpBuilder &builder, const Flavor &flavor,
                          Operation *op, spirv::Scope scope) {
  using Semantics = spirv::MemorySemantics;
  Semantics semantics = flavor.getFenceSemantics(Order::AcqRel);
  if (kSharedOnlyAttr.isOn(op))
    semantics = spirv::bitEnumClear(
        semantics, Semantics::UniformMemory | Semantics::CrossWorkgroupMemory);
  spirv::ControlBarrierOp::create(builder, scope, scope, semantics);
}

namespace {
template <typename OpTy, spirv::BuiltIn BuiltIn>
struct IndexLowering final : FlavorPattern<OpTy> {
  using FlavorPattern<OpTy>::FlavorPattern;

  typename FlavorPattern<OpTy>::Replacement
  lower(OpTy op, typename OpTy::Adaptor,
        ImplicitLocOpBuilder &builder) const override {
    return this->with(this->flavor.loadBuiltIn(
        builder, BuiltIn, static_cast<int>(op.getDimension())));
  }
};

/// Workgroups are one-dimensional.
struct ThreadIndexLowering final : FlavorPattern<ThreadIndexOp> {
  using FlavorPattern::FlavorPattern;
  Replacement lower(ThreadIndexOp, OpAdaptor,
                    ImplicitLocOpBuilder &builder) const override {
    return with(
        flavor.loadBuiltIn(builder, spirv::BuiltIn::LocalInvocationId, 0));
  }
};

struct SubgroupSizeLowering final : FlavorPattern<gpu::SubgroupSizeOp> {
  using FlavorPattern::FlavorPattern;

  Replacement lower(gpu::SubgroupSizeOp, OpAdaptor,
                    ImplicitLocOpBuilder &builder) const override {
    flavor.require(Capability::GroupNonUniform);
    // In OpenCL, `SubgroupSize` is less in a block's last subgroup.
    bool isVulkan =
        flavor.getModule().getMemoryModel() == spirv::MemoryModel::Vulkan;
    return with(flavor.loadBuiltIn(builder,
                                   isVulkan ? spirv::BuiltIn::SubgroupSize
                                            : spirv::BuiltIn::SubgroupMaxSize,
                                   builder.getI32Type()));
  }
};

struct BarrierLowering final : FlavorPattern<BarrierOp> {
  using FlavorPattern::FlavorPattern;

  Replacement lower(BarrierOp op, OpAdaptor,
                    ImplicitLocOpBuilder &builder) const override {
    createBarrier(builder, flavor, op, spirv::Scope::Workgroup);
    return with({});
  }
};

struct WarpBarrierLowering final : FlavorPattern<WarpBarrierOp> {
  using FlavorPattern::FlavorPattern;

  Replacement lower(WarpBarrierOp op, OpAdaptor,
                    ImplicitLocOpBuilder &builder) const override {
    flavor.require(Capability::GroupNonUniform);
    createBarrier(builder, flavor, op, spirv::Scope::Subgroup);
    return with({});
  }
};

struct ShuffleLowering final : FlavorPattern<ShuffleOp> {
  using FlavorPattern::FlavorPattern;

  Replacement lower(ShuffleOp op, OpAdaptor operands,
                    ImplicitLocOpBuilder &builder) const override {
    flavor.require(Capability::GroupNonUniformShuffle);
    Value lane = operands.getLane();
    if (op.getMode() == ShuffleMode::Xor)
      return with(
          spirv::GroupNonUniformShuffleXorOp::create(
              builder, spirv::Scope::Subgroup, operands.getValue(), lane)
              .getResult());
    if (flavor.getTarget().subgroupSize > kWarpSize)
      lane = spirv::BitwiseOrOp::create(builder, lane,
                                        getWarpStart(builder, flavor));
    return with(spirv::GroupNonUniformShuffleOp::create(
                    builder, spirv::Scope::Subgroup, operands.getValue(), lane)
                    .getResult());
  }
};

struct BallotLowering final : FlavorPattern<BallotOp> {
  using FlavorPattern::FlavorPattern;

  Replacement lower(BallotOp, OpAdaptor operands,
                    ImplicitLocOpBuilder &builder) const override {
    return with(builder.createOrFold<spirv::BitwiseAndOp>(
        ballot(builder, flavor, operands.getPredicate()), operands.getMask()));
  }
};

struct ReduceLowering final : FlavorPattern<ReduceOp> {
  using FlavorPattern::FlavorPattern;

  Replacement lower(ReduceOp op, OpAdaptor operands,
                    ImplicitLocOpBuilder &builder) const override {
    // In the order of ReduceKind.
    static constexpr std::array kReductions = {
        reduce<spirv::GroupNonUniformIAddOp>,
        reduce<spirv::GroupNonUniformBitwiseAndOp>,
        reduce<spirv::GroupNonUniformBitwiseOrOp>,
        reduce<spirv::GroupNonUniformBitwiseXorOp>,
        reduce<spirv::GroupNonUniformSMinOp>,
        reduce<spirv::GroupNonUniformSMaxOp>,
        reduce<spirv::GroupNonUniformUMinOp>,
        reduce<spirv::GroupNonUniformUMaxOp>};
    if (flavor.getTarget().subgroupSize != kWarpSize ||
        !cast<WarpOpInterface>(*op).hasFullMask())
      return std::nullopt;
    flavor.require(Capability::GroupNonUniformArithmetic);
    return with(kReductions[llvm::to_underlying(op.getKind())](
        builder, operands.getValue()));
  }
};

struct ActiveMaskLowering final : FlavorPattern<ActiveMaskOp> {
  using FlavorPattern::FlavorPattern;

  Replacement lower(ActiveMaskOp op, OpAdaptor,
                    ImplicitLocOpBuilder &builder) const override {
    return with(ballot(
        builder, flavor,
        spirv::ConstantOp::getOne(builder.getI1Type(), op.getLoc(), builder)));
  }
};
} // namespace

void simt::populateThreadPatterns(Flavor &flavor, RewritePatternSet &patterns) {
  MLIRContext *context = patterns.getContext();
  patterns.add<BarrierLowering, SubgroupSizeLowering,
               IndexLowering<gpu::BlockIdOp, spirv::BuiltIn::WorkgroupId>,
               IndexLowering<gpu::GridDimOp, spirv::BuiltIn::NumWorkgroups>,
               ThreadIndexLowering>(context, flavor);
  if (flavor.getTarget().subgroupSize >= kWarpSize)
    patterns.add<ActiveMaskLowering, BallotLowering, ReduceLowering,
                 ShuffleLowering, WarpBarrierLowering>(context, flavor);
}
