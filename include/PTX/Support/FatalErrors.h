//===- FatalErrors.h - A full disk is not a crash ---------------*- C++ -*-===//

#ifndef PTX_SUPPORT_FATALERRORS_H
#define PTX_SUPPORT_FATALERRORS_H

namespace mlir::ptx {

/// LLVM ends the process when a stream cannot be written or memory runs out.
/// This makes that an ordinary error of `tool`, with exit status 1, and not a
/// crash. For `main` only, before it starts a thread.
void reportExhaustionAsError(const char *tool);

} // namespace mlir::ptx

#endif // PTX_SUPPORT_FATALERRORS_H
