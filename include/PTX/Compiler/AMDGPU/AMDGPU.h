//===- AMDGPU.h - The AMDGPU back end ---------------------------*- C++ -*-===//

#ifndef PTX_COMPILER_AMDGPU_AMDGPU_H
#define PTX_COMPILER_AMDGPU_AMDGPU_H

#include "PTX/Compiler/Compiler.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mlir::ptx {

/// Compiles a module in the legalised core form, which it overwrites. `abi`
/// holds what its kernels declare; the result has the rest too.
FailureOr<CompiledModule> compileCoreForAMDGPU(ModuleOp core, ModuleABI abi,
                                               const CompileOptions &options);

/// Makes a code object of LLVM IR that another compiler has optimised, as text
/// or bitcode. The ABI comes from the code object's metadata.
llvm::Expected<CompiledModule> compileLLVMForAMDGPU(llvm::MemoryBufferRef ir,
                                                    StringRef chip);

/// Finds the ABI of any compiler's code object, from its metadata.
llvm::Expected<CompiledModule> describeCodeObject(std::string binary,
                                                  StringRef chip);

} // namespace mlir::ptx

#endif // PTX_COMPILER_AMDGPU_AMDGPU_H
