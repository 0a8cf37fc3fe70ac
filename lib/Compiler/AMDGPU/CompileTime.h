//===- CompileTime.h - Keeps LLVM's time linear -----------------*- C++ -*-===//
//
// Some of LLVM's passes take time that is quadratic in the size of a function
// or of a block. Ordinary kernels stay below the limits here.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_COMPILER_AMDGPU_COMPILETIME_H
#define PTX_COMPILER_AMDGPU_COMPILETIME_H

#include "llvm/IR/OptBisect.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace mlir::ptx::amdgpu {

/// The inliner works upwards and simplifies each caller anew, so a chain of n
/// calls costs n^2. This keeps some calls of a long chain or cycle.
void limitInlining(llvm::Module &module);

/// Divides a very long block into regions that are scheduled apart.
void limitSchedulingRegions(llvm::Function &function);

/// While it lives, optional passes that are quadratic skip the functions of
/// `module` that are too large for them.
class SizeGate : public llvm::OptPassGate {
public:
  explicit SizeGate(llvm::Module &module);
  ~SizeGate() override;

  bool isEnabled() const override { return true; }
  bool shouldRunPass(llvm::StringRef pass,
                     llvm::StringRef description) const override;

private:
  llvm::Module &module;
  llvm::OptPassGate &previous;
};

} // namespace mlir::ptx::amdgpu

#endif // PTX_COMPILER_AMDGPU_COMPILETIME_H
