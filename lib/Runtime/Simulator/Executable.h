//===- Executable.h - A code object, ready to be simulated ------*- C++ -*-===//

#ifndef PTX_RUNTIME_SIMULATOR_EXECUTABLE_H
#define PTX_RUNTIME_SIMULATOR_EXECUTABLE_H

#include "Fiber.h"
#include "HostCompiler.h"
#include "Memory.h"
#include "PTX/Compiler/AMDGPU/CodeObject.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::ptx::sim {

struct Kernel {
  KernelMetadata metadata;
  /// In the simulator's layout, which need not be the back end's.
  uint32_t staticSharedBytes = 0;
  /// The name and the code of the function that runs one lane.
  std::string hostName;
  void (*code)() = nullptr;
};

struct Variable {
  uint64_t address = 0;
  uint64_t size = 0;
};

/// A function whose address is taken.
struct Callee {
  /// Equal for functions of equal type.
  uint64_t type = 0;
  std::string hostName;
  void *code = nullptr;
};

struct Symbols {
  llvm::StringMap<Kernel> kernels;
  llvm::StringMap<Variable> variables;
  /// In the order of their addresses, which start at `kCodeAperture`.
  std::vector<Callee> callees;
};

class Executable {
public:
  /// Loads the code object that was made from `bitcode`.
  static llvm::Expected<Executable> load(llvm::StringRef codeObject,
                                         llvm::StringRef bitcode,
                                         GlobalMemory &memory);

  const Symbols &getSymbols() const { return symbols; }

  /// Null unless `address` is that of a function of this type.
  void *findFunction(uint64_t address, uint64_t type) const;

  /// The most of the host's stack that one function can take.
  size_t getMaxFrameBytes() const { return maxFrameBytes; }

  /// A fiber whose stack suits this code. They are worth using again.
  llvm::Expected<std::unique_ptr<Fiber>> takeFiber();
  void returnFiber(std::unique_ptr<Fiber> fiber);

private:
  llvm::Error resolveSymbols();

  Symbols symbols;
  HostCode code;
  size_t maxFrameBytes = 0;
  std::vector<std::unique_ptr<Fiber>> idleFibers;
};

} // namespace mlir::ptx::sim

#endif // PTX_RUNTIME_SIMULATOR_EXECUTABLE_H
