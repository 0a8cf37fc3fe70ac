//===- LaunchChecks.h - Whether a launch fits -------------------*- C++ -*-===//

#ifndef PTX_RUNTIME_LAUNCHCHECKS_H
#define PTX_RUNTIME_LAUNCHCHECKS_H

#include "PTX/Runtime/Device.h"
#include "PTX/Runtime/LaunchFile.h"

namespace mlir::ptx {

/// Reports a grid, block or shared size that is beyond the device.
LogicalResult checkFitsDevice(const LaunchSpec &launch,
                              const DeviceInfo &device);

/// Reports arguments, a block or a shared size that the kernel cannot take.
LogicalResult checkFitsKernel(const LaunchSpec &launch,
                              const KernelABI &kernel);

} // namespace mlir::ptx

#endif // PTX_RUNTIME_LAUNCHCHECKS_H
