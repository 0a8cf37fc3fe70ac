//===- Requirements.h - What a binary relies on -----------------*- C++ -*-===//

#ifndef PTX_COMPILER_REQUIREMENTS_H
#define PTX_COMPILER_REQUIREMENTS_H

#include "PTX/Compiler/ABI.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::ptx {

/// Completes each kernel of `abi` from `module`, which is ready for conversion
/// to SPIR-V.
void describeKernelRequirements(ModuleOp module, ModuleABI &abi);

/// Adds what the `spirv.module` in `module` declares, and the features behind
/// that.
void describeSPIRVRequirements(ModuleOp module, ModuleABI &abi);

} // namespace mlir::ptx

#endif // PTX_COMPILER_REQUIREMENTS_H
