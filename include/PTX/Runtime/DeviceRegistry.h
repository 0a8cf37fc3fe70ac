//===- DeviceRegistry.h - Finding and opening devices -----------*- C++ -*-===//

#ifndef PTX_RUNTIME_DEVICEREGISTRY_H
#define PTX_RUNTIME_DEVICEREGISTRY_H

#include "PTX/Runtime/Device.h"

#include <functional>

namespace mlir::ptx {

/// A device that could be opened.
struct DeviceCandidate {
  std::string name;
  bool isGPU = false;
  /// What it lacks, if it cannot run our code.
  std::string shortcoming;
  std::function<llvm::Expected<std::unique_ptr<Device>>()> open;
};

using DeviceCandidates = std::vector<DeviceCandidate>;

/// Opens `API`, `API:INDEX` or `API:NAME`, where a part of the name will do.
/// Of several devices that match, a GPU is preferred.
llvm::Expected<std::unique_ptr<Device>> openDevice(StringRef selector);

/// Opens each of `selectors`, in an order that their drivers can bear.
llvm::Expected<std::vector<std::unique_ptr<Device>>>
openDevices(ArrayRef<StringRef> selectors);

/// Has the drivers that are opened from now on compile every kernel afresh.
void disableDriverCaches();

/// Lists every device under its selector, and says why an API has none.
void listDevices(raw_ostream &os);

} // namespace mlir::ptx

#endif // PTX_RUNTIME_DEVICEREGISTRY_H
