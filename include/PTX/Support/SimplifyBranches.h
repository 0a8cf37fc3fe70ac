//===- SimplifyBranches.h - Fold and bypass branches ------------*- C++ -*-===//

#ifndef PTX_SUPPORT_SIMPLIFYBRANCHES_H
#define PTX_SUPPORT_SIMPLIFYBRANCHES_H

#include "mlir/IR/Region.h"

namespace mlir::ptx {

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

} // namespace mlir::ptx

#endif // PTX_SUPPORT_SIMPLIFYBRANCHES_H
