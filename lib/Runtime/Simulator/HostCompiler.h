//===- HostCompiler.h - LLVM's JIT ------------------------------*- C++ -*-===//

#ifndef PTX_RUNTIME_SIMULATOR_HOSTCOMPILER_H
#define PTX_RUNTIME_SIMULATOR_HOSTCOMPILER_H

#include "llvm-c/LLJIT.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace llvm {
class Module;
} // namespace llvm

namespace mlir::ptx::sim {

/// The host's code for one module.
class HostCode {
public:
  /// Retargets `module`, which must hold nothing that is special to a GPU.
  static llvm::Expected<HostCode> compile(llvm::Module &module);

  llvm::Expected<void *> lookup(const std::string &name) const;

private:
  struct Dispose {
    void operator()(LLVMOrcLLJITRef jit) const;
  };
  std::unique_ptr<LLVMOrcOpaqueLLJIT, Dispose> jit;
};

} // namespace mlir::ptx::sim

#endif // PTX_RUNTIME_SIMULATOR_HOSTCOMPILER_H
