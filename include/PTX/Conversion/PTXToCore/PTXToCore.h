//===- PTXToCore.h - PTX to the core dialects -------------------*- C++ -*-===//

#ifndef PTX_CONVERSION_PTXTOCORE_PTXTOCORE_H
#define PTX_CONVERSION_PTXTOCORE_PTXTOCORE_H

#include "mlir/Pass/Pass.h"

namespace mlir::ptx {

#define GEN_PASS_DECL
#include "PTX/Conversion/PTXToCore/PTXToCore.h.inc"

/// Takes a module as imported, with guards and registers, to the core dialects.
void buildPTXToCorePipeline(OpPassManager &manager);

/// Registers that pipeline, as `ptx-to-core`, and each of its passes.
void registerPTXToCorePasses();

} // namespace mlir::ptx

#endif // PTX_CONVERSION_PTXTOCORE_PTXTOCORE_H
