//===- Upgrade.h - Migrate the IR that earlier releases stored --*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_IR_UPGRADE_H
#define PTX_DIALECT_SIMT_IR_UPGRADE_H

#include "mlir/IR/Operation.h"

namespace mlir::simt {

/// In release 0.2, `gpu.thread_id x` was the linear index once a kernel had
/// been flattened. That release's IR is known by a layout without
/// `simt.warps_legalized`. For a `kernel` that should be flat by now, this
/// makes the op a `simt.thread_index`.
void upgradeThreadIndex(Operation *kernel);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_IR_UPGRADE_H
