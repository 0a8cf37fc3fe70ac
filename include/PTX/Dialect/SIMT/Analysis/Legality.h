//===- Legality.h - What must have run before a back end --------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_LEGALITY_H
#define PTX_DIALECT_SIMT_ANALYSIS_LEGALITY_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Dialect/SIMT/IR/TargetDescription.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::simt {

/// Reports that `pass`, which is a flag of `ptx-opt`, must come before the pass
/// that has met `op`.
LogicalResult emitMissingPass(Operation *op, StringRef pass);

/// Whether the target has an instruction for `op`.
bool isNativeAtomic(AtomicOp op, const TargetDescription &target);

/// Whether the target has atomics of 64 bits in `space`.
bool hasWideAtomics(Space space, const TargetDescription &target);

/// Finds the ops that a back end could translate, but would then get wrong,
/// because a pass has been left out.
class Legality {
public:
  explicit Legality(ModuleOp module);

  /// For a back end that the default description does not fit.
  LogicalResult verifyHasTarget() const;
  LogicalResult verify(Operation *op) const;
  /// Verifies the target and every op.
  LogicalResult verifyModule() const;

private:
  ModuleOp module;
  std::optional<TargetDescription> target;
  bool areWarpsPending, areFloatsPending;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_ANALYSIS_LEGALITY_H
