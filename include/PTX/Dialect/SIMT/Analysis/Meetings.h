//===- Meetings.h - Lanes that meet from different ops ----------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_MEETINGS_H
#define PTX_DIALECT_SIMT_ANALYSIS_MEETINGS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::simt {

class CodeBuilder;
class Scratch;

/// Lanes stray if they wait at an op with `simt.meets` for others of their mask
/// that are at another op, or in another turn of a loop. A target's own warp
/// operations would not wait. This marks the ops where it cannot be ruled out,
/// and says if there are any. Where it seems to be meant, they are unconverged.
bool markStrayMeetings(func::FuncOp kernel);

/// Makes the launch fail if lanes do stray at a marked op. The builder is at
/// the start of the kernel. Each warp gets a word of `scratch`, from
/// `firstWord` on.
void checkMeetings(CodeBuilder &builder, func::FuncOp kernel,
                   const Scratch &scratch, unsigned firstWord);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_ANALYSIS_MEETINGS_H
