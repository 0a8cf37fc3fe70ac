//===- VulkanLoader.h - The Vulkan loader and an instance -------*- C++ -*-===//

#ifndef PTX_RUNTIME_VULKAN_VULKANLOADER_H
#define PTX_RUNTIME_VULKAN_VULKANLOADER_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

#include <memory>

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

namespace mlir::ptx {

class VulkanLoader {
public:
  static llvm::Expected<std::shared_ptr<VulkanLoader>> open();
  ~VulkanLoader();

#define PTX_VULKAN_FUNCTION(name) PFN_##name name = nullptr;
#include "VulkanFunctions.def"

  VkInstance instance = VK_NULL_HANDLE;
};

/// Fails, saying that Vulkan could not do `action`, unless `result` is success.
llvm::Error checkVulkan(VkResult result, const Twine &action);

/// A structure that is zero but for its `sType`.
template <typename Structure>
Structure makeVulkanStructure(VkStructureType type) {
  Structure structure{};
  structure.sType = type;
  return structure;
}

/// Calls a function that counts its results first, and then fills them in.
template <typename Element, typename Function, typename... Arguments>
std::vector<Element> enumerateVulkan(const Element &blank, Function function,
                                     Arguments... arguments) {
  uint32_t count = 0;
  function(arguments..., &count, nullptr);
  std::vector<Element> elements(count, blank);
  if (count != 0)
    function(arguments..., &count, elements.data());
  elements.resize(count);
  return elements;
}

} // namespace mlir::ptx

#endif // PTX_RUNTIME_VULKAN_VULKANLOADER_H
