//===- Input.h - Reads what the compiler takes ------------------*- C++ -*-===//

#ifndef PTX_COMPILER_INPUT_H
#define PTX_COMPILER_INPUT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace llvm {
class SourceMgr;
} // namespace llvm

namespace mlir::ptx {

/// Reads the main file of `sources` into a module of the PTX dialect. It is PTX
/// text unless its name ends in `.mlir`; then it holds the PTX dialect, or the
/// LLVM dialect with inline PTX. Reports errors and returns null.
OwningOpRef<ModuleOp> readInput(llvm::SourceMgr &sources, MLIRContext *context);

} // namespace mlir::ptx

#endif // PTX_COMPILER_INPUT_H
