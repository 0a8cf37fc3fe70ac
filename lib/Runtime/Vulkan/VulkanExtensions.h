//===- VulkanExtensions.h - What older headers lack -------------*- C++ -*-===//
//
// The parts in use of the extensions that are newer than Debian 12's headers.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_RUNTIME_VULKAN_VULKANEXTENSIONS_H
#define PTX_RUNTIME_VULKAN_VULKANEXTENSIONS_H

#include "VulkanLoader.h"

namespace mlir::ptx {

/// VK_KHR_shader_maximal_reconvergence.
struct MaximalReconvergenceFeatures {
  static constexpr auto kType = static_cast<VkStructureType>(1000434000);
  VkStructureType sType;
  void *pNext;
  VkBool32 shaderMaximalReconvergence;
};

/// VK_KHR_shader_bfloat16.
struct BFloat16Features {
  static constexpr auto kType = static_cast<VkStructureType>(1000141000);
  VkStructureType sType;
  void *pNext;
  VkBool32 shaderBFloat16Type;
  VkBool32 shaderBFloat16DotProduct;
  VkBool32 shaderBFloat16CooperativeMatrix;
};

/// VK_KHR_cooperative_matrix.
struct CooperativeMatrixFeatures {
  static constexpr auto kType = static_cast<VkStructureType>(1000506000);
  VkStructureType sType;
  void *pNext;
  VkBool32 cooperativeMatrix;
  VkBool32 cooperativeMatrixRobustBufferAccess;
};

enum class ComponentType : uint32_t {
  Float16 = 0,
  Float32 = 1,
  SInt8 = 3,
  SInt32 = 5,
  UInt8 = 7,
  UInt32 = 9,
  BFloat16 = 1000141000
};

struct CooperativeMatrixProperties {
  static constexpr auto kType = static_cast<VkStructureType>(1000506001);
  static constexpr uint32_t kSubgroupScope = 3;
  VkStructureType sType;
  void *pNext;
  uint32_t mSize, nSize, kSize;
  ComponentType aType, bType, cType, resultType;
  VkBool32 saturatingAccumulation;
  uint32_t scope;
};

using GetCooperativeMatrixProperties = VkResult(VKAPI_PTR *)(
    VkPhysicalDevice, uint32_t *, CooperativeMatrixProperties *);

} // namespace mlir::ptx

#endif // PTX_RUNTIME_VULKAN_VULKANEXTENSIONS_H
