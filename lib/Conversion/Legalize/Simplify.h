//===- Simplify.h - The steps of simplification -----------------*- C++ -*-===//

#ifndef PTX_CONVERSION_LEGALIZE_SIMPLIFY_H
#define PTX_CONVERSION_LEGALIZE_SIMPLIFY_H

#include "mlir/IR/Region.h"

namespace mlir::simt {

/// Fails, with a diagnostic, if a branch of `body` is not of the `cf` dialect.
LogicalResult checkBranches(Region &body);

enum class BranchChange : uint8_t {
  None,
  /// Branches or blocks are gone, which may leave dead code.
  Edges,
  /// Ops got other operands too, and so may fold again.
  Operands
};

/// Folds branches, bypasses empty blocks, joins straight runs of blocks and
/// erases unreachable ones.
BranchChange simplifyBranches(Region &body);

/// Erases the ops and block arguments that no side effect depends on, cycles of
/// them included. Every block of `body` must be reachable.
void eraseDeadCode(Region &body);

/// Erases arguments that have no uses, and what the branches pass for them.
void eraseBlockArguments(Block &block, const BitVector &erased);

} // namespace mlir::simt

#endif // PTX_CONVERSION_LEGALIZE_SIMPLIFY_H
