//===- OpenCLDevice.h - Devices behind OpenCL -------------------*- C++ -*-===//

#ifndef PTX_RUNTIME_OPENCL_OPENCLDEVICE_H
#define PTX_RUNTIME_OPENCL_OPENCLDEVICE_H

#include "PTX/Runtime/DeviceRegistry.h"

namespace mlir::ptx {

llvm::Expected<DeviceCandidates> findOpenCLDevices();

} // namespace mlir::ptx

#endif // PTX_RUNTIME_OPENCL_OPENCLDEVICE_H
