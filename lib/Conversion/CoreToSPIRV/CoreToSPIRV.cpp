//===- CoreToSPIRV.cpp - The conversion pass ------------------------------===//

#include "PTX/Conversion/CoreToSPIRV/Passes.h"
#include "Patterns.h"
#include "mlir/Conversion/ArithToSPIRV/ArithToSPIRV.h"
#include "mlir/Conversion/UBToSPIRV/UBToSPIRV.h"
#include "mlir/Conversion/VectorToSPIRV/VectorToSPIRV.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/Transforms/SPIRVConversion.h"

namespace mlir::simt {
#define GEN_PASS_DEF_CONVERTCORETOSPIRVPASS
#include "PTX/Conversion/CoreToSPIRV/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

llvm::cl::ValuesClass simt::getClientAPIValues() {
  return llvm::cl::values(
      clEnumValN(ClientAPI::OpenCL, "opencl", "Kernel, with generic pointers"),
      clEnumValN(ClientAPI::Vulkan, "vulkan",
                 "GLCompute, with device addresses"));
}

static LogicalResult checkLegalized(func::FuncOp function) {
  if (!function.getBody().hasOneBlock())
    return function.emitOpError("must be defined, and structurised");
  if (function.getNumResults() > 1)
    return function.emitOpError("has more results than SPIR-V allows");
  if (getKernelAttr(function))
    return success();
  WalkResult walk = function.walk([](Operation *op) {
    if (!isa_and_present<SIMTDialect, gpu::GPUDialect>(op->getDialect()) ||
        isa<LoopOp, BreakIfOp, YieldOp>(op))
      return WalkResult::advance();
    op->emitOpError("must have been inlined into a kernel");
    return WalkResult::interrupt();
  });
  return failure(walk.wasInterrupted());
}

static LogicalResult convertFunctions(ModuleOp module, Flavor &flavor) {
  MLIRContext *context = module.getContext();
  SPIRVTypeConverter types(flavor.getTargetEnv());
  types.addConversion([](MemRefType slot) -> Type {
    return spirv::PointerType::get(slot.getElementType(),
                                   spirv::StorageClass::Function);
  });

  RewritePatternSet patterns(context);
  arith::populateArithToSPIRVPatterns(types, patterns);
  populateVectorToSPIRVPatterns(types, patterns);
  ub::populateUBToSPIRVConversionPatterns(types, patterns);
  populateArithmeticPatterns(types, flavor, patterns);
  populateMatrixPatterns(types, flavor, patterns);
  populateMemoryPatterns(types, flavor, patterns);
  populateThreadPatterns(types, flavor, patterns);
  FrozenRewritePatternSet frozen(std::move(patterns));

  // Upstream offers each extended instruction in both sets; legality picks one.
  bool isVulkan =
      flavor.getModule().getMemoryModel() == spirv::MemoryModel::Vulkan;
  StringRef otherSet = isVulkan ? "spirv.CL." : "spirv.GL.";
  ConversionTarget target(*context);
  target.addDynamicallyLegalDialect<spirv::SPIRVDialect>([&](Operation *op) {
    return !op->getName().getStringRef().starts_with(otherSet);
  });
  if (isVulkan)
    target.addIllegalOp<spirv::OrderedOp, spirv::UnorderedOp>();
  target.markUnknownOpDynamicallyLegal(isControlFlow);

  for (auto source : module.getOps<func::FuncOp>()) {
    if (failed(checkLegalized(source)))
      return failure();
    spirv::FuncOp function = flavor.beginFunction(source);
    if (failed(applyFullConversion(function, target, frozen)))
      return failure();
    lowerControlFlow(function, flavor);
    flavor.endFunction();
  }
  return success();
}

namespace {
struct ConvertCoreToSPIRVPass
    : simt::impl::ConvertCoreToSPIRVPassBase<ConvertCoreToSPIRVPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    auto create = clientAPI == ClientAPI::Vulkan ? createVulkanFlavor
                                                 : createOpenCLFlavor;
    std::unique_ptr<Flavor> flavor =
        create(module.getLoc(), TargetDescription::lookup(module));
    OwningOpRef<spirv::ModuleOp> result = flavor->getModule();
    if (failed(convertFunctions(module, *flavor)))
      return signalPassFailure();
    flavor->endModule();

    for (Operation &op : llvm::make_early_inc_range(*module.getBody()))
      if (isa<func::FuncOp, memref::GlobalOp>(op))
        op.erase();
    module.push_back(result.release());
  }
};
} // namespace
