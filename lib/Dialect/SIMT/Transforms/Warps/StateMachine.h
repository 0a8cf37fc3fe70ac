//===- StateMachine.h - A kernel that can be suspended ----------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_WARPS_STATEMACHINE_H
#define PTX_DIALECT_SIMT_TRANSFORMS_WARPS_STATEMACHINE_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::simt {

/// Makes each synchronising op of `kernel` a request to a scheduler, and so
/// too each turn of a loop that may wait for another thread. The CFG must be
/// reducible and wholly reachable, and hold no `simt.exit`.
LogicalResult convertToStateMachine(func::FuncOp kernel, SymbolTable &symbols);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_WARPS_STATEMACHINE_H
