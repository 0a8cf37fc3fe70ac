//===- Subroutines.h - Calls as branches ------------------------*- C++ -*-===//
//
// Without a call stack, a function that is called from many places can still
// have one copy. The kernel becomes a loop around a switch, and a call or a
// return goes around that loop to its destination.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_CALLS_SUBROUTINES_H
#define PTX_DIALECT_SIMT_TRANSFORMS_CALLS_SUBROUTINES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::simt {

/// The copy of a function among a kernel's blocks, which nothing reaches yet.
struct Subroutine {
  /// Takes the arguments.
  Block *entry = nullptr;
  SmallVector<func::ReturnOp> returns;
  /// None is in the kernel's entry block, and none is recursive.
  SmallVector<func::CallOp> calls;
};

/// Replaces the calls and returns of `subroutines` by branches. The entry block
/// of `kernel` must end with a `cf.br` without operands.
void linkSubroutines(func::FuncOp kernel, ArrayRef<Subroutine> subroutines);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_CALLS_SUBROUTINES_H
