//===- Remarks.h - Telling the user what is emulated ------------*- C++ -*-===//

#ifndef PTX_SUPPORT_REMARKS_H
#define PTX_SUPPORT_REMARKS_H

#include "mlir/IR/Location.h"

namespace mlir::ptx {

/// Reports that the instruction at `loc` is emulated, and why. It is a missed
/// optimisation of the category `emulation` in MLIR's remark engine, and costs
/// nothing unless that is enabled.
void remarkEmulation(Location loc, const Twine &reason);

/// Reports how a kernel runs, as an analysis of the category `execution`.
void remarkExecution(Location loc, const Twine &message);

/// Turns those reports into diagnostics, once for each place and reason.
LogicalResult enableEmulationRemarks(MLIRContext &context);

} // namespace mlir::ptx

#endif // PTX_SUPPORT_REMARKS_H
