//===- Stack.h - Room for a stack of unknown depth --------------*- C++ -*-===//

#ifndef PTX_COMPILER_AMDGPU_STACK_H
#define PTX_COMPILER_AMDGPU_STACK_H

#include <cstdint>

namespace llvm {
class Module;
} // namespace llvm

namespace mlir::ptx::amdgpu {

/// Makes each kernel whose stack `amdgpu-check-stack` guards ask for enough
/// private memory: its own frame, `stackSize` bytes, and the most that can be
/// pushed after a check has passed. The host then need not set a stack size.
void reserveStacks(llvm::Module &module, uint32_t stackSize);

} // namespace mlir::ptx::amdgpu

#endif // PTX_COMPILER_AMDGPU_STACK_H
