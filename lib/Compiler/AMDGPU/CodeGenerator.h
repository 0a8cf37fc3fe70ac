//===- CodeGenerator.h - LLVM's optimiser and AMDGPU back end ---*- C++ -*-===//

#ifndef PTX_COMPILER_AMDGPU_CODEGENERATOR_H
#define PTX_COMPILER_AMDGPU_CODEGENERATOR_H

#include "llvm/Support/CodeGen.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace mlir::ptx::amdgpu {

/// What the back end has against one function.
struct FunctionError : llvm::ErrorInfo<FunctionError> {
  FunctionError(std::string function, std::string text)
      : function(std::move(function)), text(std::move(text)) {}

  void log(llvm::raw_ostream &os) const override { os << text; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  static char ID; // NOLINT(readability-identifier-naming)
  std::string function;
  std::string text;
};

class CodeGenerator {
public:
  /// `skippedWorkarounds` is a sum of `Workaround`s.
  CodeGenerator(llvm::StringRef chip, uint32_t skippedWorkarounds);
  ~CodeGenerator();

  llvm::Error optimize(llvm::Module &module);

  /// Gives an object file or assembly text. It rewrites `module` on the way.
  llvm::Expected<std::string> emit(llvm::Module &module,
                                   llvm::CodeGenFileType type);

private:
  std::unique_ptr<llvm::TargetMachine> machine;
  uint32_t skippedWorkarounds;
};

} // namespace mlir::ptx::amdgpu

#endif // PTX_COMPILER_AMDGPU_CODEGENERATOR_H
