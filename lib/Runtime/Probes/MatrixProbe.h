//===- MatrixProbe.h - The layout of cooperative matrices -------*- C++ -*-===//

#ifndef PTX_RUNTIME_PROBES_MATRIXPROBE_H
#define PTX_RUNTIME_PROBES_MATRIXPROBE_H

#include "PTX/Runtime/Device.h"

namespace mlir::ptx {

/// Completes each `matrix_*` field of the device's description with the order
/// in which lanes hold their elements, or clears it if they hold others than in
/// `mma.sync`.
LogicalResult probeMatrices(Device &device, MLIRContext *context);

} // namespace mlir::ptx

#endif // PTX_RUNTIME_PROBES_MATRIXPROBE_H
