//===- StateMachine.h - A kernel that can be suspended ----------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_WARPS_STATEMACHINE_H
#define PTX_DIALECT_SIMT_TRANSFORMS_WARPS_STATEMACHINE_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::simt {

/// Rewrites `kernel` so that its threads take turns under a `Scheduler`. Its
/// control flow must be reducible. `waits` has the headers of the loops that
/// may wait for another thread. With `hasNativeWarps` the scheduler may itself
/// use warp ops, and matrix products stay.
LogicalResult convertToStateMachine(func::FuncOp kernel, SymbolTable &symbols,
                                    const DenseSet<Block *> &waits,
                                    bool hasNativeWarps);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_WARPS_STATEMACHINE_H
