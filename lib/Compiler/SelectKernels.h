//===- SelectKernels.h - Copy what some kernels need ------------*- C++ -*-===//

#ifndef PTX_COMPILER_SELECTKERNELS_H
#define PTX_COMPILER_SELECTKERNELS_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::ptx {

/// A copy of `source` with the kernels `names` (all, if there are none) and the
/// functions that they can reach. It keeps every variable, and declares every
/// other function whose address is taken, so that addresses agree between
/// copies. Returns null after reporting a name that is not a kernel's.
OwningOpRef<ModuleOp> selectKernels(ModuleOp source,
                                    ArrayRef<std::string> names);
/// The same without a copy: erases everything else from `module`.
LogicalResult keepKernels(ModuleOp module, ArrayRef<std::string> names);

} // namespace mlir::ptx

#endif // PTX_COMPILER_SELECTKERNELS_H
