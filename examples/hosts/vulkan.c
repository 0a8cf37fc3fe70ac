//===- vulkan.c - A launch on the first Vulkan device ---------------------===//
//
// It leaves out what Debian 12's Vulkan headers lack: maximal reconvergence,
// cooperative matrices and bfloat16.
//
//===----------------------------------------------------------------------===//

#include "device.h"

#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name

static VkPhysicalDevice physicalDevice;
static VkDevice device;
static uint32_t queueFamily;

static VkPhysicalDeviceVulkan11Properties properties11 = {
    TYPE(PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES)};
static VkPhysicalDeviceVulkan12Properties properties12 = {
    TYPE(PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES), .pNext = &properties11};
static VkPhysicalDeviceVulkan13Properties properties13 = {
    TYPE(PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES), .pNext = &properties12};
static VkPhysicalDeviceProperties2 properties = {
    TYPE(PHYSICAL_DEVICE_PROPERTIES_2), .pNext = &properties13};

static VkPhysicalDeviceVulkan11Features features11 = {
    TYPE(PHYSICAL_DEVICE_VULKAN_1_1_FEATURES)};
static VkPhysicalDeviceVulkan12Features features12 = {
    TYPE(PHYSICAL_DEVICE_VULKAN_1_2_FEATURES), .pNext = &features11};
static VkPhysicalDeviceVulkan13Features features13 = {
    TYPE(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES), .pNext = &features12};
static VkPhysicalDeviceFeatures2 features = {TYPE(PHYSICAL_DEVICE_FEATURES_2),
                                             .pNext = &features13};
static VkPhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR sharedLayout = {
    TYPE(PHYSICAL_DEVICE_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR)};
static VkPhysicalDeviceShaderAtomicFloatFeaturesEXT atomics = {
    TYPE(PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT)};

static void check(VkResult result, const char *action) {
  if (result < VK_SUCCESS)
    fail("cannot %s: Vulkan error %d", action, result);
}

static uint32_t findComputeQueue(void) {
  VkQueueFamilyProperties families[16];
  uint32_t count = 16;
  vkGetPhysicalDeviceQueueFamilyProperties(physicalDevice, &count, families);
  for (uint32_t index = 0; index < count; ++index)
    if (families[index].queueFlags & VK_QUEUE_COMPUTE_BIT)
      return index;
  fail("the device has no compute queue");
}

static int hasExtension(const char *name) {
  uint32_t count = 0;
  vkEnumerateDeviceExtensionProperties(physicalDevice, NULL, &count, NULL);
  VkExtensionProperties *offered = calloc(count, sizeof(*offered));
  vkEnumerateDeviceExtensionProperties(physicalDevice, NULL, &count, offered);
  int found = 0;
  for (uint32_t index = 0; index < count; ++index)
    found |= strcmp(offered[index].extensionName, name) == 0;
  free(offered);
  return found;
}

/// Enables every feature that the device has and a module may need.
static void createDevice(void) {
  const char *extensions[2];
  uint32_t numExtensions = 0;
  extensions[numExtensions] = "VK_KHR_workgroup_memory_explicit_layout";
  if (hasExtension(extensions[numExtensions])) {
    ++numExtensions;
    sharedLayout.pNext = features.pNext;
    features.pNext = &sharedLayout;
  }
  extensions[numExtensions] = "VK_EXT_shader_atomic_float";
  if (hasExtension(extensions[numExtensions])) {
    ++numExtensions;
    atomics.pNext = features.pNext;
    features.pNext = &atomics;
  }
  vkGetPhysicalDeviceFeatures2(physicalDevice, &features);
  features.features.robustBufferAccess = VK_FALSE;

  float priority = 1;
  VkDeviceQueueCreateInfo queue = {
      TYPE(DEVICE_QUEUE_CREATE_INFO), .queueFamilyIndex = queueFamily,
      .queueCount = 1, .pQueuePriorities = &priority};
  VkDeviceCreateInfo request = {TYPE(DEVICE_CREATE_INFO),
                                .pNext = &features,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = numExtensions,
                                .ppEnabledExtensionNames = extensions};
  check(vkCreateDevice(physicalDevice, &request, NULL, &device),
        "open the device");
}

void openDevice(void) {
  VkApplicationInfo application = {TYPE(APPLICATION_INFO),
                                   .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo request = {TYPE(INSTANCE_CREATE_INFO),
                                  .pApplicationInfo = &application};
  VkInstance instance;
  check(vkCreateInstance(&request, NULL, &instance), "start Vulkan");
  uint32_t count = 1;
  check(vkEnumeratePhysicalDevices(instance, &count, &physicalDevice),
        "find a device");
  if (count != 0)
    vkGetPhysicalDeviceProperties2(physicalDevice, &properties);
  if (properties.properties.apiVersion < VK_API_VERSION_1_3)
    fail("there is no device with Vulkan 1.3");
  queueFamily = findComputeQueue();
  createDevice();
}

bool hasFeature(const char *name) {
#define FEATURE(structure, member) {#member, structure.member}
#define OPERATIONS(bit)                                                        \
  {                                                                            \
    #bit, properties11.subgroupSupportedOperations &(bit)                      \
  }
  const struct {
    const char *name;
    uint32_t isPresent;
  } known[] = {
      FEATURE(features12, shaderInt8),
      FEATURE(features.features, shaderInt16),
      FEATURE(features.features, shaderInt64),
      FEATURE(features12, shaderFloat16),
      FEATURE(features.features, shaderFloat64),
      FEATURE(features12, bufferDeviceAddress),
      FEATURE(features12, vulkanMemoryModel),
      FEATURE(features12, vulkanMemoryModelDeviceScope),
      FEATURE(features12, storageBuffer8BitAccess),
      FEATURE(features11, storageBuffer16BitAccess),
      FEATURE(features12, shaderBufferInt64Atomics),
      FEATURE(features12, shaderSharedInt64Atomics),
      FEATURE(features13, shaderIntegerDotProduct),
      FEATURE(atomics, shaderBufferFloat32AtomicAdd),
      FEATURE(atomics, shaderBufferFloat64AtomicAdd),
      FEATURE(atomics, shaderSharedFloat32AtomicAdd),
      FEATURE(atomics, shaderSharedFloat64AtomicAdd),
      FEATURE(sharedLayout, workgroupMemoryExplicitLayout),
      FEATURE(sharedLayout, workgroupMemoryExplicitLayout8BitAccess),
      FEATURE(sharedLayout, workgroupMemoryExplicitLayout16BitAccess),
      FEATURE(properties12, shaderRoundingModeRTEFloat16),
      FEATURE(properties12, shaderRoundingModeRTEFloat32),
      FEATURE(properties12, shaderRoundingModeRTEFloat64),
      FEATURE(properties12, shaderDenormPreserveFloat16),
      FEATURE(properties12, shaderDenormPreserveFloat32),
      FEATURE(properties12, shaderDenormPreserveFloat64),
      FEATURE(properties12, shaderSignedZeroInfNanPreserveFloat16),
      FEATURE(properties12, shaderSignedZeroInfNanPreserveFloat32),
      FEATURE(properties12, shaderSignedZeroInfNanPreserveFloat64),
      OPERATIONS(VK_SUBGROUP_FEATURE_BASIC_BIT),
      OPERATIONS(VK_SUBGROUP_FEATURE_VOTE_BIT),
      OPERATIONS(VK_SUBGROUP_FEATURE_ARITHMETIC_BIT),
      OPERATIONS(VK_SUBGROUP_FEATURE_BALLOT_BIT),
      OPERATIONS(VK_SUBGROUP_FEATURE_SHUFFLE_BIT),
  };
  for (size_t index = 0; index < sizeof(known) / sizeof(*known); ++index)
    if (strcmp(known[index].name, name) == 0)
      return known[index].isPresent;
  return false;
}

/// Vulkan cannot be asked for these, so this goes by the driver.
bool hasBehavior(const char *name) {
  enum { kMesaNVK = 24, kMesaWithoutLoopLimit = 26 };
  int driver = properties12.driverID;
  if (strcmp(name, "unlimited_loops") == 0)
    return driver != VK_DRIVER_ID_MESA_LLVMPIPE ||
           VK_API_VERSION_MAJOR(properties.properties.driverVersion) >=
               kMesaWithoutLoopLimit;
  if (strcmp(name, "barrier_skips_exited") != 0 &&
      strcmp(name, "masks_uniform_loads") != 0 &&
      strcmp(name, "subgroup_progress") != 0)
    return false;
  return driver == VK_DRIVER_ID_NVIDIA_PROPRIETARY || driver == kMesaNVK ||
         driver == VK_DRIVER_ID_MESA_RADV ||
         driver == VK_DRIVER_ID_AMD_OPEN_SOURCE ||
         driver == VK_DRIVER_ID_AMD_PROPRIETARY;
}

static bool canRequireSubgroupSize(void) {
  return properties13.minSubgroupSize < properties13.maxSubgroupSize &&
         (properties13.requiredSubgroupSizeStages &
          VK_SHADER_STAGE_COMPUTE_BIT);
}

bool hasSubgroupSize(uint32_t size) {
  uint32_t least = properties13.minSubgroupSize;
  uint32_t most = properties13.maxSubgroupSize;
  return least <= size && size <= most &&
         (least == most || canRequireSubgroupSize());
}

bool fitsDevice(const Launch *request) {
  const VkPhysicalDeviceLimits *limits = &properties.properties.limits;
  return request->threadsPerBlock <= limits->maxComputeWorkGroupInvocations &&
         request->threadsPerBlock <= limits->maxComputeWorkGroupSize[0] &&
         request->sharedBytes <= limits->maxComputeSharedMemorySize &&
         request->blockBytes <= limits->maxPushConstantsSize;
}

static uint32_t findHostMemory(uint32_t allowedTypes) {
  const VkMemoryPropertyFlags wanted = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                       VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physicalDevice, &memory);
  for (uint32_t index = 0; index < memory.memoryTypeCount; ++index)
    if ((allowedTypes >> index & 1) &&
        (memory.memoryTypes[index].propertyFlags & wanted) == wanted)
      return index;
  fail("the device has no memory that the host can see");
}

Buffer allocateBytes(size_t size) {
  VkBufferCreateInfo request = {TYPE(BUFFER_CREATE_INFO), .size = size,
                                .usage =
                                    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                    VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
  VkBuffer buffer;
  check(vkCreateBuffer(device, &request, NULL, &buffer), "create a buffer");

  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, buffer, &needs);
  VkMemoryAllocateFlagsInfo flags = {TYPE(MEMORY_ALLOCATE_FLAGS_INFO),
                                     .flags =
                                         VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  VkMemoryAllocateInfo allocation = {
      TYPE(MEMORY_ALLOCATE_INFO), .pNext = &flags, .allocationSize = needs.size,
      .memoryTypeIndex = findHostMemory(needs.memoryTypeBits)};
  VkDeviceMemory memory;
  void *bytes;
  check(vkAllocateMemory(device, &allocation, NULL, &memory), "allocate");
  check(vkBindBufferMemory(device, buffer, memory, 0), "bind memory");
  check(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &bytes), "map memory");

  VkBufferDeviceAddressInfo query = {TYPE(BUFFER_DEVICE_ADDRESS_INFO),
                                     .buffer = buffer};
  return (Buffer){bytes, vkGetBufferDeviceAddress(device, &query)};
}

static VkShaderModule createShader(const Launch *request) {
  enum { kHeaderWords = 5, kOpExecutionMode = 16, kLocalSize = 17 };
  // Every entry point gets this size, which is harmless, as only one is used.
  uint32_t *words = request->spirv;
  for (size_t at = kHeaderWords, length = 1;
       length != 0 && at + 3 < request->spirvBytes / 4; at += length) {
    length = words[at] >> 16;
    if ((words[at] & 0xffff) == kOpExecutionMode && words[at + 2] == kLocalSize)
      words[at + 3] = request->threadsPerBlock;
  }
  VkShaderModuleCreateInfo module = {TYPE(SHADER_MODULE_CREATE_INFO),
                                     .codeSize = request->spirvBytes,
                                     .pCode = words};
  VkShaderModule shader;
  check(vkCreateShaderModule(device, &module, NULL, &shader),
        "load the module");
  return shader;
}

/// The size to require, or 0 for none.
static uint32_t chooseSubgroupSize(const Launch *request) {
  uint32_t size = request->subgroupSize != 0 ? request->subgroupSize : 32;
  return canRequireSubgroupSize() && hasSubgroupSize(size) ? size : 0;
}

static VkPipeline createPipeline(const Launch *request,
                                 VkPipelineLayout layout) {
  VkPipelineShaderStageRequiredSubgroupSizeCreateInfo subgroup = {
      TYPE(PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO),
      .requiredSubgroupSize = chooseSubgroupSize(request)};
  VkComputePipelineCreateInfo description = {
      TYPE(COMPUTE_PIPELINE_CREATE_INFO), .layout = layout,
      .stage = {TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO),
                .pNext = subgroup.requiredSubgroupSize ? &subgroup : NULL,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = createShader(request), .pName = request->kernel}};
  VkPipeline pipeline;
  check(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &description, NULL,
                                 &pipeline),
        "compile the kernel");
  return pipeline;
}

static VkCommandBuffer beginCommands(void) {
  VkCommandPoolCreateInfo request = {TYPE(COMMAND_POOL_CREATE_INFO),
                                     .queueFamilyIndex = queueFamily};
  VkCommandBufferAllocateInfo allocation = {TYPE(COMMAND_BUFFER_ALLOCATE_INFO),
                                            .commandBufferCount = 1};
  VkCommandBufferBeginInfo begin = {TYPE(COMMAND_BUFFER_BEGIN_INFO)};
  VkCommandBuffer commands;
  check(vkCreateCommandPool(device, &request, NULL, &allocation.commandPool),
        "create a command pool");
  check(vkAllocateCommandBuffers(device, &allocation, &commands),
        "create a command buffer");
  check(vkBeginCommandBuffer(commands, &begin), "record commands");
  return commands;
}

static void runCommands(VkCommandBuffer commands) {
  VkMemoryBarrier toHost = {TYPE(MEMORY_BARRIER),
                            .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                            .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                       VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &toHost, 0, NULL, 0,
                       NULL);
  check(vkEndCommandBuffer(commands), "record commands");
  VkQueue queue;
  vkGetDeviceQueue(device, queueFamily, 0, &queue);
  VkSubmitInfo submission = {TYPE(SUBMIT_INFO), .commandBufferCount = 1,
                             .pCommandBuffers = &commands};
  check(vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE), "launch");
  check(vkQueueWaitIdle(queue), "run the kernel");
}

void launch(const Launch *request) {
  VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0,
                               request->blockBytes};
  VkPipelineLayoutCreateInfo description = {TYPE(PIPELINE_LAYOUT_CREATE_INFO),
                                            .pushConstantRangeCount = 1,
                                            .pPushConstantRanges = &range};
  VkPipelineLayout layout;
  check(vkCreatePipelineLayout(device, &description, NULL, &layout),
        "lay out the arguments");

  VkCommandBuffer commands = beginCommands();
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                    createPipeline(request, layout));
  vkCmdPushConstants(commands, layout, range.stageFlags, 0, range.size,
                     request->block);
  vkCmdDispatch(commands, request->blocks, 1, 1);
  runCommands(commands);
}
