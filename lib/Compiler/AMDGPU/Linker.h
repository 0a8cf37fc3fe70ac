//===- Linker.h - From an object file to a code object ----------*- C++ -*-===//

#ifndef PTX_COMPILER_AMDGPU_LINKER_H
#define PTX_COMPILER_AMDGPU_LINKER_H

#include "llvm/Support/Error.h"

namespace mlir::ptx::amdgpu {

/// Links `object` into a shared object that has no undefined symbol.
llvm::Expected<std::string> linkCodeObject(llvm::StringRef object);

} // namespace mlir::ptx::amdgpu

#endif // PTX_COMPILER_AMDGPU_LINKER_H
