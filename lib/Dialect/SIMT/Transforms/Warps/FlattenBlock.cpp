//===- FlattenBlock.cpp - One-dimensional workgroups ----------------------===//

#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "Utils/PassDetail.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::simt {
#define GEN_PASS_DEF_FLATTENBLOCKPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

namespace {
/// Builds a thread's coordinates from its linear index.
class Coordinates {
public:
  Coordinates(Operation *before, KernelAttr kernel)
      : builder(before), shape(kernel.getBlockSize()) {}

  Value getExtent(gpu::Dimension dimension) {
    static constexpr HiddenKind kinds[] = {
        HiddenKind::BlockSizeX, HiddenKind::BlockSizeY, HiddenKind::BlockSizeZ};
    auto axis = static_cast<size_t>(dimension);
    if (shape)
      return builder.word(shape[axis]);
    return HiddenArgumentOp::create(builder, kinds[axis]);
  }

  Value getPosition(gpu::Dimension dimension) {
    auto axis = static_cast<uint32_t>(dimension);
    Value index = getLinearIndex();
    for (uint32_t inner : llvm::seq(axis))
      index = builder.createOrFold<arith::DivUIOp>(
          index, getExtent(static_cast<gpu::Dimension>(inner)));
    bool isOutermost =
        axis == 2 ||
        (shape && llvm::all_of(shape.asArrayRef().drop_front(axis + 1),
                               [](int32_t extent) { return extent == 1; }));
    if (isOutermost)
      return index;
    return builder.createOrFold<arith::RemUIOp>(index, getExtent(dimension));
  }

  Value getLane() { return builder.wrap(getLinearIndex()) & (kWarpSize - 1); }

  Value toIndex(Value value) {
    return builder.createOrFold<arith::IndexCastUIOp>(builder.getIndexType(),
                                                      value);
  }

private:
  Value getLinearIndex() { return ThreadIndexOp::create(builder); }

  ValueBuilder builder;
  DenseI32ArrayAttr shape;
};

struct FlattenBlockPass
    : CoreFormPass<simt::impl::FlattenBlockPassBase<FlattenBlockPass>,
                   ControlFlow::MayBeStructured> {
  LogicalResult transform() override {
    KernelAttr kernel = getKernelAttr(getOperation());
    // Arguments are only ever assigned to a flat kernel.
    if (!kernel || kHiddenArgumentsAttr.isOn(getOperation()))
      return unchanged();
    getOperation().walk([&](Operation *op) {
      Coordinates thread(op, kernel);
      if (auto id = dyn_cast<gpu::ThreadIdOp>(op))
        replaceAndErase(op,
                        thread.toIndex(thread.getPosition(id.getDimension())));
      else if (auto size = dyn_cast<gpu::BlockDimOp>(op))
        replaceAndErase(op,
                        thread.toIndex(thread.getExtent(size.getDimension())));
      else if (isa<LaneIdOp>(op))
        replaceAndErase(op, thread.getLane());
    });
    return success();
  }
};
} // namespace
