//===- Import.h - Reads PTX text --------------------------------*- C++ -*-===//

#ifndef PTX_SYNTAX_IMPORT_H
#define PTX_SYNTAX_IMPORT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace llvm {
class SourceMgr;
} // namespace llvm

namespace mlir::ptx {

/// Parses the main file of `sourceMgr` into a verified module of the PTX
/// dialect. Reports errors to the context's diagnostic engine and returns null.
OwningOpRef<ModuleOp> importPTX(llvm::SourceMgr &sourceMgr,
                                MLIRContext *context);

} // namespace mlir::ptx

#endif // PTX_SYNTAX_IMPORT_H
