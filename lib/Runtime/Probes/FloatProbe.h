//===- FloatProbe.h - Measures a device's float operations ------*- C++ -*-===//

#ifndef PTX_RUNTIME_PROBES_FLOATPROBE_H
#define PTX_RUNTIME_PROBES_FLOATPROBE_H

#include "PTX/Runtime/Device.h"

namespace mlir::ptx {

/// Sets the float fields of the device's target description by trying its own
/// operations on hard operands. Failures are reported as diagnostics.
LogicalResult probeFloats(Device &device, MLIRContext *context);

} // namespace mlir::ptx

#endif // PTX_RUNTIME_PROBES_FLOATPROBE_H
