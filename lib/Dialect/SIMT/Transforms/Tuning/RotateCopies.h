//===- RotateCopies.h - Start copies at the top of their loop ---*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_TUNING_ROTATECOPIES_H
#define PTX_DIALECT_SIMT_TRANSFORMS_TUNING_ROTATECOPIES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::simt {

/// Moves the copies that end an iteration of a loop to the start of the next
/// one, and to the exits. Each thread does the same things in the same order,
/// but no load is in flight on a back edge. Drivers overlook such a load, and
/// make the first unrelated one in the next iteration wait for it.
void rotateCopies(func::FuncOp function);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_TUNING_ROTATECOPIES_H
