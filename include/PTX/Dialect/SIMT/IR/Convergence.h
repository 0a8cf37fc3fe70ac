//===- Convergence.h - Which lanes an op needs ------------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_IR_CONVERGENCE_H
#define PTX_DIALECT_SIMT_IR_CONVERGENCE_H

#include "llvm/ADT/StringRef.h"

namespace mlir::simt {

/// The lanes of a mask must normally meet at one op. With this string on a warp
/// op, they may also come from other ops that have the same string and mask.
constexpr llvm::StringLiteral kMeetsAttrName = "simt.meets";

/// Marks a convergent op that lanes may reach apart, although they would have
/// been together in the source. Only the scheduler can run it.
constexpr llvm::StringLiteral kUnconvergedAttrName = "simt.unconverged";

/// Marks an op that the whole warp reaches as one: a named barrier, or the lane
/// number with which a target's own matrix product starts.
constexpr llvm::StringLiteral kWholeWarpAttrName = "simt.whole_warp";

/// Marks a kernel whose target cannot tell which lanes are running. Where they
/// might stray, nothing could catch them, so the scheduler runs the kernel.
constexpr llvm::StringLiteral kNoActiveMaskAttrName = "simt.no_active_mask";

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_IR_CONVERGENCE_H
