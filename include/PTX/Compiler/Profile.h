//===- Profile.h - Stored target descriptions -------------------*- C++ -*-===//

#ifndef PTX_COMPILER_PROFILE_H
#define PTX_COMPILER_PROFILE_H

#include "PTX/Dialect/SIMT/IR/TargetDescription.h"

namespace mlir::ptx {

/// Overwrites the fields of `target` that a profile names. A profile is the
/// JSON that `ptx-run --print-profile` prints.
llvm::Error applyProfile(StringRef profile, simt::TargetDescription &target);

} // namespace mlir::ptx

#endif // PTX_COMPILER_PROFILE_H
