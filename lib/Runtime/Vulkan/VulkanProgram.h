//===- VulkanProgram.h - Kernels as compute pipelines -----------*- C++ -*-===//

#ifndef PTX_RUNTIME_VULKAN_VULKANPROGRAM_H
#define PTX_RUNTIME_VULKAN_VULKANPROGRAM_H

#include "../Cache/DriverCacheEntry.h"
#include "VulkanCapabilities.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::ptx {

class VulkanProgram final : public Program {
public:
  VulkanProgram(const VulkanLoader &vk, VkDevice device,
                const VulkanCapabilities &capabilities)
      : vk(vk), device(device), capabilities(capabilities) {}
  ~VulkanProgram() override;

  /// Has the driver compile a pipeline for each kernel of `module`, or
  /// restore it from `entry`.
  llvm::Error build(const CompiledModule &module,
                    const DriverCacheEntry &entry);

  /// Records the commands of a dispatch of one of the kernels.
  void record(VkCommandBuffer commands, const Dispatch &dispatch) const;

  void printStatistics(raw_ostream &os) override;

private:
  struct Pipeline {
    VkPipelineLayout layout = VK_NULL_HANDLE;
    VkPipeline handle = VK_NULL_HANDLE;
  };

  llvm::Error createShader(StringRef bytes);
  llvm::Error createPipelineCache(StringRef data);
  llvm::Error createPipeline(const KernelABI &kernel, Pipeline &pipeline);
  /// Empty if the driver keeps no code in a pipeline cache.
  std::string getPipelineCacheData() const;

  const VulkanLoader &vk;
  VkDevice device;
  const VulkanCapabilities &capabilities;
  VkShaderModule shader = VK_NULL_HANDLE;
  VkPipelineCache pipelineCache = VK_NULL_HANDLE;
  llvm::MapVector<const KernelABI *, Pipeline> pipelines;
};

} // namespace mlir::ptx

#endif // PTX_RUNTIME_VULKAN_VULKANPROGRAM_H
