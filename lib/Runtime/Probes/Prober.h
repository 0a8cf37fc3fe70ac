//===- Prober.h - Runs the kernel of a probe --------------------*- C++ -*-===//

#ifndef PTX_RUNTIME_PROBES_PROBER_H
#define PTX_RUNTIME_PROBES_PROBER_H

#include "PTX/Runtime/Device.h"

namespace mlir::ptx {

/// Compiles `ptx` for `target` and runs its kernel `probe(.param .u64 buffer)`
/// in one block of `threads`. The buffer starts as `words`, which receive its
/// final contents. Failures are reported as diagnostics.
LogicalResult runProbe(Device &device, MLIRContext *context,
                       const Target &target, StringRef ptx,
                       MutableArrayRef<uint32_t> words, uint32_t threads = 1);

} // namespace mlir::ptx

#endif // PTX_RUNTIME_PROBES_PROBER_H
