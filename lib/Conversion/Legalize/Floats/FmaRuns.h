//===- FmaRuns.h - One guard for many fmas ----------------------*- C++ -*-===//

#ifndef PTX_CONVERSION_LEGALIZE_FLOATS_FMARUNS_H
#define PTX_CONVERSION_LEGALIZE_FLOATS_FMARUNS_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Support/FloatBits.h"

namespace mlir::simt {

/// Whether a factor or an addend is so fine that it, or an exact result, could
/// be subnormal. Otherwise every term is a multiple of the least normal number.
ptx::Int isTooFine(const ptx::FloatBits &operand, bool isFactor);

/// Gives each straight run of code that has many fmas for which `needsGuard`
/// holds a fast copy, in which they are the device's own. The original runs
/// afterwards, and only if an operand was too fine.
void speculateFmaRuns(Region &body, function_ref<bool(FmaOp)> needsGuard);

} // namespace mlir::simt

#endif // PTX_CONVERSION_LEGALIZE_FLOATS_FMARUNS_H
