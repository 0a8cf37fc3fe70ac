//===- VulkanDevice.h - Devices behind Vulkan -------------------*- C++ -*-===//

#ifndef PTX_RUNTIME_VULKAN_VULKANDEVICE_H
#define PTX_RUNTIME_VULKAN_VULKANDEVICE_H

#include "PTX/Runtime/DeviceRegistry.h"

namespace mlir::ptx {

llvm::Expected<DeviceCandidates> findVulkanDevices();

} // namespace mlir::ptx

#endif // PTX_RUNTIME_VULKAN_VULKANDEVICE_H
