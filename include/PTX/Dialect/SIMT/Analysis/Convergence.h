//===- Convergence.h - Whether threads reach an op together -----*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_CONVERGENCE_H
#define PTX_DIALECT_SIMT_ANALYSIS_CONVERGENCE_H

#include "PTX/Dialect/SIMT/Analysis/Uniformity.h"

namespace mlir::simt {

/// An analysis that proves that the threads of a kernel which must meet do so
/// at one op. Threads must end by returning, and not by `simt.exit`.
class Convergence {
public:
  /// Warp ops that have the same `simt.meets`, in program order.
  using Kind = SmallVector<Operation *>;

  Convergence(Operation *kernel, AnalysisManager &analyses)
      : body(kernel->getRegion(0)), analyses(analyses) {}

  /// The barriers that some threads of a `group` may reach without the others.
  /// With `mayLeave`, a thread that will exit without another barrier or write
  /// does not count.
  SmallVector<Operation *> findDivergentBarriers(ThreadGroup group,
                                                 bool mayLeave);

  /// Lanes stray if they wait at a warp op for others of its mask that are at
  /// another op of its kind, or in another iteration of a loop. PTX allows
  /// that, but a target's own warp ops would not wait. This gives the ops for
  /// which it cannot be ruled out.
  SmallVector<Kind> findStrayMeetings();

  /// The blocks whose branches may send lanes of a warp to different `ops`.
  SmallVector<Block *> findDivergentBranches(ArrayRef<Operation *> ops);

private:
  Region &body;
  AnalysisManager analyses;
};

} // namespace mlir::simt

MLIR_DECLARE_EXPLICIT_TYPE_ID(mlir::simt::Convergence)

#endif // PTX_DIALECT_SIMT_ANALYSIS_CONVERGENCE_H
