//===- Version.h - The release ----------------------------------*- C++ -*-===//

#ifndef PTX_SUPPORT_VERSION_H
#define PTX_SUPPORT_VERSION_H

#include "mlir/Support/LLVM.h"

namespace mlir::ptx {

/// Our release, such as "0.2.0".
const char *getVersion();

/// Prints a line with our release and LLVM's, for `--version`.
void printVersion(raw_ostream &os);

} // namespace mlir::ptx

#endif // PTX_SUPPORT_VERSION_H
