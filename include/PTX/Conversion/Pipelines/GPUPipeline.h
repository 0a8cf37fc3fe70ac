//===- GPUPipeline.h - From PTX to the gpu dialect --------------*- C++ -*-===//

#ifndef PTX_CONVERSION_PIPELINES_GPUPIPELINE_H
#define PTX_CONVERSION_PIPELINES_GPUPIPELINE_H

#include "PTX/Conversion/Pipelines/Pipelines.h"

namespace mlir::ptx {

/// From PTX to a module that holds the `gpu.module` named `moduleName`.
void buildPTXToGPUPipeline(OpPassManager &pm, StringRef moduleName,
                           const LoweringOptions &options);

/// Registers `convert-ptx-to-gpu`.
void registerGPUPipeline();

} // namespace mlir::ptx

#endif // PTX_CONVERSION_PIPELINES_GPUPIPELINE_H
