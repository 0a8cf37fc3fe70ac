//===- Probes.h - What a device does not say of itself ----------*- C++ -*-===//

#ifndef PTX_RUNTIME_PROBES_H
#define PTX_RUNTIME_PROBES_H

#include "PTX/Runtime/Device.h"

namespace mlir::ptx {

/// Runs small kernels on the device, and corrects its target description by
/// their results. The outcome is kept in the device's cache. Failures are
/// reported as diagnostics.
LogicalResult probeDevice(Device &device, MLIRContext *context);

} // namespace mlir::ptx

#endif // PTX_RUNTIME_PROBES_H
