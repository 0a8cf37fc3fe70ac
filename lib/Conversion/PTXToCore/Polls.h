//===- Polls.h - Polling by cache operators ---------------------*- C++ -*-===//

#ifndef PTX_CONVERSION_PTXTOCORE_POLLS_H
#define PTX_CONVERSION_PTXTOCORE_POLLS_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::ptx {

/// Makes a relaxed load of each `ld.cg` that may be waiting for another thread,
/// and, if there is one, a relaxed store of each `st.cg` and `st.wt`. The
/// module must be in SSA form.
void strengthenPolls(ModuleOp module);

} // namespace mlir::ptx

#endif // PTX_CONVERSION_PTXTOCORE_POLLS_H
