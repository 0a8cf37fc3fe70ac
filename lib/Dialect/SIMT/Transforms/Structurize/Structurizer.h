//===- Structurizer.h - From a CFG to nested regions ------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_STRUCTURIZE_STRUCTURIZER_H
#define PTX_DIALECT_SIMT_TRANSFORMS_STRUCTURIZE_STRUCTURIZER_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::simt {

/// Rebuilds the body of `function` as one block of `scf.if` and `simt.loop`.
/// The CFG must be reducible, wholly reachable, and made of `cf` branches and
/// at most one return, alone in the block `exit`. Flags that turn out not to
/// be needed are left as unused results.
void structurize(func::FuncOp function, Block *exit);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_STRUCTURIZE_STRUCTURIZER_H
