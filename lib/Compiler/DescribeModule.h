//===- DescribeModule.h - Read the ABI off legalised IR ---------*- C++ -*-===//

#ifndef PTX_COMPILER_DESCRIBEMODULE_H
#define PTX_COMPILER_DESCRIBEMODULE_H

#include "PTX/Compiler/ABI.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::ptx {

/// What `function`, a kernel, asks of a launch on any target.
KernelABI describeLaunch(Operation *function);

/// The ABI of a module that is ready for conversion to SPIR-V.
FailureOr<ModuleABI> describeSPIRVModule(ModuleOp module);

} // namespace mlir::ptx

#endif // PTX_COMPILER_DESCRIBEMODULE_H
