//===- ParallelImport.h - Parses function bodies at once --------*- C++ -*-===//

#ifndef PTX_LIB_SYNTAX_PARALLELIMPORT_H
#define PTX_LIB_SYNTAX_PARALLELIMPORT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::ptx {

/// Parses and verifies a text, with stubs for the function bodies that
/// `wantsBody` declines. It is asked once for each body, in order.
using ImportFn =
    function_ref<OwningOpRef<ModuleOp>(function_ref<bool()> wantsBody)>;

/// Shares the bodies of `text` among several calls of `import`, and puts the
/// results together. Gives null, silently, if the text has too little to share
/// or causes any diagnostic.
OwningOpRef<ModuleOp> importInParallel(MLIRContext *context, StringRef text,
                                       ImportFn import);

} // namespace mlir::ptx

#endif // PTX_LIB_SYNTAX_PARALLELIMPORT_H
