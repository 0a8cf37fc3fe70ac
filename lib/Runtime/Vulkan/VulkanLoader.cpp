//===- VulkanLoader.cpp - The Vulkan loader and an instance ---------------===//

#include "VulkanLoader.h"

#include "../Driver.h"

using namespace mlir;
using namespace mlir::ptx;

static std::string describe(VkResult result) {
  switch (result) {
  case VK_ERROR_OUT_OF_HOST_MEMORY:
    return "the host is out of memory";
  case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    return "the device is out of memory";
  case VK_ERROR_DEVICE_LOST:
    return "the device was lost, as after a bad address or a kernel that runs "
           "too long";
  case VK_ERROR_INCOMPATIBLE_DRIVER:
    return "no driver is installed";
  default:
    return "VkResult " + std::to_string(result);
  }
}

llvm::Error ptx::checkVulkan(VkResult result, const Twine &action) {
  if (result == VK_SUCCESS)
    return llvm::Error::success();
  return llvm::createStringError("Vulkan could not " + action + ": " +
                                 describe(result));
}

llvm::Expected<std::shared_ptr<VulkanLoader>> VulkanLoader::open() {
  auto vk = std::make_shared<VulkanLoader>();
  DriverLibrary library("libvulkan.so.1");
#define PTX_VULKAN_FUNCTION(name) library.bind(vk->name, #name);
#include "VulkanFunctions.def"
  if (llvm::Error error = library.getStatus())
    return error;

  auto application = makeVulkanStructure<VkApplicationInfo>(
      VK_STRUCTURE_TYPE_APPLICATION_INFO);
  application.pEngineName = "mlir-ptx";
  application.apiVersion = VK_API_VERSION_1_3;
  auto request = makeVulkanStructure<VkInstanceCreateInfo>(
      VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
  request.pApplicationInfo = &application;
  VkInstance instance = VK_NULL_HANDLE;
  if (llvm::Error error = checkVulkan(
          vk->vkCreateInstance(&request, nullptr, &instance), "start"))
    return error;
  vk->instance = instance;
  return vk;
}

VulkanLoader::~VulkanLoader() {
  if (instance)
    vkDestroyInstance(instance, nullptr);
}
