//===- Export.h - Writes PTX text -------------------------------*- C++ -*-===//

#ifndef PTX_SYNTAX_EXPORT_H
#define PTX_SYNTAX_EXPORT_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::ptx {

/// Prints a verified module of the PTX dialect, with registers or in SSA form,
/// as ASCII PTX. Reports an op that PTX cannot express, and then writes
/// nothing.
LogicalResult exportPTX(ModuleOp module, raw_ostream &os);

} // namespace mlir::ptx

#endif // PTX_SYNTAX_EXPORT_H
