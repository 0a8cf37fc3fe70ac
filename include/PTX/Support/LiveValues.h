//===- LiveValues.h - Values that outlive a suspension ----------*- C++ -*-===//
//
// Recursion and warp emulation both cut edges of the CFG, and later enter the
// blocks behind them from elsewhere. SSA values cannot cross such a cut.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_SUPPORT_LIVEVALUES_H
#define PTX_SUPPORT_LIVEVALUES_H

#include "mlir/IR/Builders.h"

namespace mlir::ptx {

/// A value that is live on entry to at least one resume point.
struct LiveValue {
  Value value;
  SmallVector<Block *, 2> resumePoints;
  /// Encloses the live range. The region's block N starts at 2N and ends at
  /// 2N + 1. Values whose spans are disjoint can share a slot.
  unsigned spanBegin = 0;
  unsigned spanEnd = 0;
};

/// Finds the values that are live into `resumePoints`, in the order of their
/// definitions. Values of the entry block dominate everything and are left out;
/// constants and the like are moved there first.
SmallVector<LiveValue> findLiveValues(Region &region,
                                      ArrayRef<Block *> resumePoints);

/// Makes every block but the defining one read `value` from `slot`, a memref of
/// rank 0. Each block's reads come before its writes.
void demoteToSlots(ArrayRef<std::pair<Value, Value>> valuesAndSlots);

} // namespace mlir::ptx

#endif // PTX_SUPPORT_LIVEVALUES_H
