//===- CUDADevice.h - NVIDIA's own driver, as the reference -----*- C++ -*-===//

#ifndef PTX_RUNTIME_CUDA_CUDADEVICE_H
#define PTX_RUNTIME_CUDA_CUDADEVICE_H

#include "PTX/Runtime/DeviceRegistry.h"

namespace mlir::ptx {

llvm::Expected<DeviceCandidates> findCUDADevices();

} // namespace mlir::ptx

#endif // PTX_RUNTIME_CUDA_CUDADEVICE_H
