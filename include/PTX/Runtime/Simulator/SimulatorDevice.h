//===- SimulatorDevice.h - An AMD GPU, simulated ----------------*- C++ -*-===//
//
// It loads a code object as HIP would, and interprets its machine code.
// `docs/amdgpu.md` describes the model.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_RUNTIME_SIMULATOR_SIMULATORDEVICE_H
#define PTX_RUNTIME_SIMULATOR_SIMULATORDEVICE_H

#include "PTX/Runtime/Device.h"

namespace mlir::ptx {

llvm::Expected<std::unique_ptr<Device>>
createSimulatorDevice(StringRef chipName);

} // namespace mlir::ptx

#endif // PTX_RUNTIME_SIMULATOR_SIMULATORDEVICE_H
