//===- Lowering.h - What the parts of the conversion share ------*- C++ -*-===//

#ifndef PTX_CONVERSION_CORETOGPU_LOWERING_H
#define PTX_CONVERSION_CORETOGPU_LOWERING_H

#include "PTX/Conversion/CoreToLLVM/CoreToLLVM.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::ptx::to_gpu {

/// Only what AMDGPU and NVPTX have in common.
struct PortablePlatform final : to_llvm::Platform {
  PortablePlatform()
      : Platform("__constant_bank", "__dynamic_shared", /*hasAliases=*/false) {}

  Value isSharedOrLocal(ImplicitLocOpBuilder &builder, simt::Space space,
                        Value generic) const override;
};

/// An array of the widest integers that the size and alignment allow.
Type getAggregateType(MLIRContext *context, uint64_t size, uint64_t alignment);

/// Gives `kernel` an argument for each parameter, and replaces its uses of the
/// `param` space.
LogicalResult receiveArguments(func::FuncOp kernel);

/// Replaces each `simt.print` by a `gpu.printf`.
LogicalResult lowerPrinting(ModuleOp module);

/// The ops that memory's patterns leave.
void populatePatterns(RewritePatternSet &patterns,
                      const to_llvm::Platform &platform);

} // namespace mlir::ptx::to_gpu

#endif // PTX_CONVERSION_CORETOGPU_LOWERING_H
