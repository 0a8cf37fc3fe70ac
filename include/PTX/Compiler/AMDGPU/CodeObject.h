//===- CodeObject.h - The metadata of a code object -------------*- C++ -*-===//
//
// See "Code Object V5 Metadata" in https://llvm.org/docs/AMDGPUUsage.html.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_COMPILER_AMDGPU_CODEOBJECT_H
#define PTX_COMPILER_AMDGPU_CODEOBJECT_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace mlir::ptx {

struct ArgumentMetadata {
  /// Such as `by_value` or `hidden_block_count_x`.
  std::string kind;
  uint32_t offset = 0;
  uint32_t size = 0;

  /// Whether the HSA runtime fills it in.
  bool isImplicit() const {
    return llvm::StringRef(kind).starts_with("hidden_");
  }
};

struct KernelMetadata {
  /// The processor that it was compiled for, such as `gfx1100`.
  std::string chip;
  /// In order, and inside the kernarg segment.
  std::vector<ArgumentMetadata> arguments;
  uint32_t kernargBytes = 0;
  uint32_t staticSharedBytes = 0;
  uint32_t privateBytes = 0;
  uint32_t maxThreads = 0;
  uint32_t waveSize = 0;
  uint32_t vectorRegisters = 0;
  uint32_t scalarRegisters = 0;

  /// The end of the last argument that is not implicit.
  uint32_t getExplicitBytes() const;
};

/// Reads the metadata of each kernel, by its name.
llvm::Expected<llvm::StringMap<KernelMetadata>>
readKernelMetadata(llvm::StringRef codeObject);

} // namespace mlir::ptx

#endif // PTX_COMPILER_AMDGPU_CODEOBJECT_H
