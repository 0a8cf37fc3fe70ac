//===- VulkanProgram.h - Kernels as compute pipelines -----------*- C++ -*-===//

#ifndef PTX_RUNTIME_VULKAN_VULKANPROGRAM_H
#define PTX_RUNTIME_VULKAN_VULKANPROGRAM_H

#include "VulkanCapabilities.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::ptx {

class VulkanProgram final : public Program {
public:
  VulkanProgram(const VulkanLoader &vk, VkDevice device,
                const VulkanCapabilities &capabilities)
      : vk(vk), device(device), capabilities(capabilities) {}
  ~VulkanProgram() override;

  /// Has the driver compile a pipeline for each kernel of `module`.
  llvm::Error build(const CompiledModule &module);

  /// Records the commands of a dispatch of one of the kernels.
  void record(VkCommandBuffer commands, const Dispatch &dispatch) const;

  void printStatistics(raw_ostream &os) override;

private:
  struct Pipeline {
    VkPipelineLayout layout = VK_NULL_HANDLE;
    VkPipeline handle = VK_NULL_HANDLE;
  };

  llvm::Error createShader(StringRef bytes);
  llvm::Error createPipeline(const KernelABI &kernel, Pipeline &pipeline);

  const VulkanLoader &vk;
  VkDevice device;
  const VulkanCapabilities &capabilities;
  VkShaderModule shader = VK_NULL_HANDLE;
  llvm::MapVector<const KernelABI *, Pipeline> pipelines;
};

} // namespace mlir::ptx

#endif // PTX_RUNTIME_VULKAN_VULKANPROGRAM_H
