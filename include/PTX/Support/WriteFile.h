//===- WriteFile.h - All of a file or none of it ----------------*- C++ -*-===//

#ifndef PTX_SUPPORT_WRITEFILE_H
#define PTX_SUPPORT_WRITEFILE_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

namespace mlir::ptx {

/// Writes a new file and renames it to `path`, so that no reader sees a part.
/// Unlike `llvm::writeToOutput`, it survives a full disk.
std::error_code replaceFile(StringRef path,
                            function_ref<void(raw_ostream &)> write);

/// Writes an output that the user named: a file is replaced, and a link, a pipe
/// or a device is written to. `-` is the standard output.
llvm::Error writeFile(StringRef path, function_ref<void(raw_ostream &)> write);

} // namespace mlir::ptx

#endif // PTX_SUPPORT_WRITEFILE_H
