//===- OptDriver.h - Read, transform and print ------------------*- C++ -*-===//

#ifndef TOOLS_PTX_OPT_OPTDRIVER_H
#define TOOLS_PTX_OPT_OPTDRIVER_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ptx {

/// Like `MlirOptMain`, whose flags it takes, with two things that it has no
/// hook for: the input may be PTX, and a module that holds nothing but a
/// `spirv.module` is printed as that, since `mlir-translate` takes no other.
LogicalResult runOptDriver(int argc, char **argv, DialectRegistry &registry);

} // namespace mlir::ptx

#endif // TOOLS_PTX_OPT_OPTDRIVER_H
