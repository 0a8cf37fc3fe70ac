//===- SpecializeLaunch.cpp - Fix a launch's sizes ------------------------===//

#include "PTX/Dialect/SIMT/IR/TargetDescription.h"
#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "Utils/PassDetail.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::simt {
#define GEN_PASS_DEF_SPECIALIZELAUNCHPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

static void foldSizes(func::FuncOp function, KernelAttr kernel) {
  DenseI32ArrayAttr blockSize = kernel.getBlockSize();
  std::optional<uint32_t> dynamicShared = kernel.getDynamicShared();
  if (!blockSize && !dynamicShared)
    return;
  function.walk([&](Operation *op) {
    ValueBuilder builder(op);
    auto extent = [&](gpu::Dimension dimension) {
      return blockSize[static_cast<size_t>(dimension)];
    };
    if (auto size = dyn_cast<gpu::BlockDimOp>(op); size && blockSize) {
      replaceAndErase(op, arith::ConstantIndexOp::create(
                              builder, extent(size.getDimension())));
    } else if (auto id = dyn_cast<gpu::ThreadIdOp>(op);
               id && blockSize && extent(id.getDimension()) == 1) {
      replaceAndErase(op, arith::ConstantIndexOp::create(builder, 0));
    } else if (auto hidden = dyn_cast<HiddenArgumentOp>(op);
               hidden && dynamicShared &&
               hidden.getKind() == HiddenKind::DynamicSharedSize) {
      replaceAndErase(op, builder.word(*dynamicShared));
    }
  });
}

namespace {
struct SpecializeLaunchPass
    : CoreFormPass<simt::impl::SpecializeLaunchPassBase<SpecializeLaunchPass>,
                   ControlFlow::MayBeStructured> {
  using CoreFormBase::CoreFormBase;

  LogicalResult specialize(func::FuncOp function, KernelAttr kernel,
                           uint32_t deviceThreads) {
    auto refuse = [&] {
      return emitError(function.getLoc())
             << "kernel '" << function.getName() << "' ";
    };
    DenseI32ArrayAttr shape = kernel.getBlockSize();
    if (!blockSize.empty()) {
      SmallVector<int32_t> extents(blockSize.begin(), blockSize.end());
      extents.resize(std::max<size_t>(extents.size(), 3), 1);
      if (shape && shape.asArrayRef() != ArrayRef(extents))
        return refuse() << "requires a block of " << shape.asArrayRef()
                        << " threads, not " << ArrayRef(extents);
      shape = DenseI32ArrayAttr::get(&getContext(), extents);
    }
    std::optional<uint32_t> shared = kernel.getDynamicShared();
    if (dynamicShared >= 0)
      shared = std::min<int64_t>(dynamicShared, UINT32_MAX);
    kernel = KernelAttr::getChecked(
        [&] { return refuse() << "cannot be launched so: "; }, &getContext(),
        kernel.getParameters(), shape, kernel.getMaxThreads(), shared);
    if (!kernel)
      return failure();

    uint32_t threads = kernel.getNumThreads().value_or(1);
    if (uint32_t most = kernel.getMaxThreads().value_or(threads);
        threads > most)
      return refuse() << "allows at most " << most
                      << " threads in a block, not " << threads;
    if (threads > deviceThreads)
      return refuse() << "has a block of " << threads
                      << " threads, but the target allows " << deviceThreads;
    setKernelAttr(function, kernel);
    foldSizes(function, kernel);
    return success();
  }

  LogicalResult transform() override {
    func::FuncOp function = getOperation();
    KernelAttr kernel = getKernelAttr(function);
    if (!kernel)
      return unchanged();
    return specialize(function, kernel,
                      TargetDescription::lookup(function).maxThreads);
  }
};
} // namespace
