//===- DeadCode.h - Erase what no side effect depends on --------*- C++ -*-===//

#ifndef PTX_SUPPORT_DEADCODE_H
#define PTX_SUPPORT_DEADCODE_H

#include "mlir/IR/Region.h"
#include "llvm/ADT/BitVector.h"

namespace mlir::ptx {

/// Erases the ops and block arguments that no side effect depends on, cycles of
/// them included. Every block of `body` must be reachable.
void eraseDeadCode(Region &body);

/// Erases arguments that have no uses, and what the branches pass for them.
void eraseBlockArguments(Block &block, const BitVector &erased);

} // namespace mlir::ptx

#endif // PTX_SUPPORT_DEADCODE_H
