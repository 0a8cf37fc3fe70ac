//===- VulkanDevice.cpp - Devices behind Vulkan ---------------------------===//

#include "VulkanDevice.h"

#include "../Driver.h"
#include "VulkanProgram.h"
#include "llvm/ADT/ScopeExit.h"

#include <cstring>
#include <map>

using namespace mlir;
using namespace mlir::ptx;

/// Transfers pass through a host-visible buffer of this size.
static constexpr size_t kStagingBytes = 8 << 20;

namespace {
struct Buffer {
  VkBuffer handle = VK_NULL_HANDLE;
  VkDeviceMemory memory = VK_NULL_HANDLE;
};

class VulkanDevice final : public Device {
public:
  VulkanDevice(std::shared_ptr<VulkanLoader> loader,
               VkPhysicalDevice physicalDevice)
      : vk(std::move(loader)), capabilities(*vk, physicalDevice) {
    info = capabilities.describe();
  }
  ~VulkanDevice() override;

  llvm::Error open();

  llvm::Expected<DeviceAddress> allocate(uint64_t bytes) override;
  llvm::Error write(DeviceAddress to, ArrayRef<uint8_t> from) override;
  llvm::Error read(DeviceAddress from, MutableArrayRef<uint8_t> to) override;
  llvm::Expected<std::unique_ptr<Program>>
  load(const CompiledModule &module) override;
  llvm::Error run(const Dispatch &dispatch) override;
  llvm::Expected<std::vector<double>> time(ArrayRef<Dispatch> pass,
                                           unsigned repeats) override;

private:
  llvm::Error createDevice(uint32_t queueFamily);
  llvm::Error createCommandBuffer(uint32_t queueFamily);
  llvm::Error createStaging();
  llvm::Expected<Buffer> createBuffer(uint64_t bytes,
                                      VkMemoryPropertyFlags required,
                                      VkMemoryPropertyFlags preferred = 0);
  /// The buffer that holds `address`, and the offset into it.
  std::pair<VkBuffer, uint64_t> locate(DeviceAddress address) const;

  /// Runs the commands that `record` records, and waits for them.
  llvm::Error submit(const Twine &action, function_ref<void()> record);
  void recordBarrier(VkPipelineStageFlags before, VkAccessFlags writes,
                     VkPipelineStageFlags after, VkAccessFlags accesses);
  void recordDispatch(const Dispatch &dispatch);

  std::shared_ptr<VulkanLoader> vk;
  VulkanCapabilities capabilities;
  VkDevice device = VK_NULL_HANDLE;
  VkQueue queue = VK_NULL_HANDLE;
  VkCommandPool commandPool = VK_NULL_HANDLE;
  VkCommandBuffer commands = VK_NULL_HANDLE;
  /// Every buffer, for the destructor.
  std::vector<Buffer> buffers;
  std::map<DeviceAddress, VkBuffer> buffersByAddress;
  Buffer staging;
  void *stagingData = nullptr;
};
} // namespace

//===----------------------------------------------------------------------===//
// Opening and closing
//===----------------------------------------------------------------------===//

llvm::Error VulkanDevice::createDevice(uint32_t queueFamily) {
  float priority = 1;
  auto queues = makeVulkanStructure<VkDeviceQueueCreateInfo>(
      VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
  queues.queueFamilyIndex = queueFamily;
  queues.queueCount = 1;
  queues.pQueuePriorities = &priority;
  auto request = makeVulkanStructure<VkDeviceCreateInfo>(
      VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
  request.pNext = &capabilities.features;
  request.queueCreateInfoCount = 1;
  request.pQueueCreateInfos = &queues;
  request.enabledExtensionCount = capabilities.extensions.size();
  request.ppEnabledExtensionNames = capabilities.extensions.data();
  return checkVulkan(vk->vkCreateDevice(capabilities.physicalDevice, &request,
                                        nullptr, &device),
                     "open " + info.name);
}

llvm::Error VulkanDevice::createCommandBuffer(uint32_t queueFamily) {
  auto pool = makeVulkanStructure<VkCommandPoolCreateInfo>(
      VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
  pool.queueFamilyIndex = queueFamily;
  if (llvm::Error error = checkVulkan(
          vk->vkCreateCommandPool(device, &pool, nullptr, &commandPool),
          "create a command pool"))
    return error;
  auto request = makeVulkanStructure<VkCommandBufferAllocateInfo>(
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
  request.commandPool = commandPool;
  request.commandBufferCount = 1;
  return checkVulkan(vk->vkAllocateCommandBuffers(device, &request, &commands),
                     "create a command buffer");
}

llvm::Error VulkanDevice::open() {
  uint32_t queueFamily = capabilities.queueFamily.value_or(0);
  if (llvm::Error error = createDevice(queueFamily))
    return error;
  vk->vkGetDeviceQueue(device, queueFamily, 0, &queue);
  return createCommandBuffer(queueFamily);
}

llvm::Error VulkanDevice::createStaging() {
  if (llvm::Error error = createBuffer(kStagingBytes,
                                       VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                           VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                                       VK_MEMORY_PROPERTY_HOST_CACHED_BIT)
                              .moveInto(staging))
    return error;
  return checkVulkan(vk->vkMapMemory(device, staging.memory, 0, VK_WHOLE_SIZE,
                                     0, &stagingData),
                     "map memory");
}

VulkanDevice::~VulkanDevice() {
  if (!device)
    return;
  for (const Buffer &buffer : buffers) {
    vk->vkDestroyBuffer(device, buffer.handle, nullptr);
    vk->vkFreeMemory(device, buffer.memory, nullptr);
  }
  vk->vkDestroyCommandPool(device, commandPool, nullptr);
  vk->vkDestroyDevice(device, nullptr);
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

/// Vulkan lists the fastest memory types first.
static std::optional<uint32_t>
findMemoryType(const VkPhysicalDeviceMemoryProperties &memory,
               uint32_t allowedTypes, VkMemoryPropertyFlags required,
               VkMemoryPropertyFlags preferred) {
  for (VkMemoryPropertyFlags flags : {required | preferred, required})
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type)
      if ((allowedTypes >> type & 1) &&
          (memory.memoryTypes[type].propertyFlags & flags) == flags)
        return type;
  return std::nullopt;
}

llvm::Expected<Buffer>
VulkanDevice::createBuffer(uint64_t bytes, VkMemoryPropertyFlags required,
                           VkMemoryPropertyFlags preferred) {
  std::string action = "allocate " + std::to_string(bytes) + " bytes";
  Buffer &buffer = buffers.emplace_back();
  auto request = makeVulkanStructure<VkBufferCreateInfo>(
      VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
  request.size = bytes;
  request.usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                  VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                  VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                  VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
  if (llvm::Error error = checkVulkan(
          vk->vkCreateBuffer(device, &request, nullptr, &buffer.handle),
          action))
    return error;

  VkMemoryRequirements needs;
  vk->vkGetBufferMemoryRequirements(device, buffer.handle, &needs);
  std::optional<uint32_t> type = findMemoryType(
      capabilities.memory, needs.memoryTypeBits, required, preferred);
  if (!type)
    return checkVulkan(VK_ERROR_OUT_OF_DEVICE_MEMORY, action);
  auto addressable = makeVulkanStructure<VkMemoryAllocateFlagsInfo>(
      VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO);
  addressable.flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT;
  VkMemoryAllocateInfo allocation = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                     &addressable, needs.size, *type};
  VkResult result =
      vk->vkAllocateMemory(device, &allocation, nullptr, &buffer.memory);
  if (result == VK_SUCCESS)
    result = vk->vkBindBufferMemory(device, buffer.handle, buffer.memory, 0);
  if (llvm::Error error = checkVulkan(result, action))
    return error;
  return buffer;
}

llvm::Expected<DeviceAddress> VulkanDevice::allocate(uint64_t bytes) {
  if (llvm::Error error = checkAllocationSize(
          bytes, std::min(capabilities.properties11.maxMemoryAllocationSize,
                          capabilities.properties13.maxBufferSize)))
    return error;
  // A device that only compiles has no memory, so this waits until it is
  // needed.
  if (!stagingData)
    if (llvm::Error error = createStaging())
      return error;
  llvm::Expected<Buffer> buffer =
      createBuffer(getPaddedSize(bytes), VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  if (!buffer)
    return buffer.takeError();
  VkBufferDeviceAddressInfo request = {
      VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr, buffer->handle};
  DeviceAddress start = vk->vkGetBufferDeviceAddress(device, &request);
  buffersByAddress[start] = buffer->handle;
  return llvm::alignTo(start, kBufferAlignment);
}

std::pair<VkBuffer, uint64_t>
VulkanDevice::locate(DeviceAddress address) const {
  auto [start, buffer] = *std::prev(buffersByAddress.upper_bound(address));
  return {buffer, address - start};
}

llvm::Error VulkanDevice::write(DeviceAddress to, ArrayRef<uint8_t> from) {
  for (size_t done = 0; done < from.size(); done += kStagingBytes) {
    size_t bytes = std::min(kStagingBytes, from.size() - done);
    std::memcpy(stagingData, &from[done], bytes);
    if (llvm::Error error = submit("copy to the device", [&] {
          auto [buffer, offset] = locate(to + done);
          VkBufferCopy region = {0, offset, bytes};
          vk->vkCmdCopyBuffer(commands, staging.handle, buffer, 1, &region);
        }))
      return error;
  }
  return llvm::Error::success();
}

llvm::Error VulkanDevice::read(DeviceAddress from,
                               MutableArrayRef<uint8_t> to) {
  for (size_t done = 0; done < to.size(); done += kStagingBytes) {
    size_t bytes = std::min(kStagingBytes, to.size() - done);
    if (llvm::Error error = submit("copy from the device", [&] {
          auto [buffer, offset] = locate(from + done);
          VkBufferCopy region = {offset, 0, bytes};
          vk->vkCmdCopyBuffer(commands, buffer, staging.handle, 1, &region);
        }))
      return error;
    std::memcpy(&to[done], stagingData, bytes);
  }
  return llvm::Error::success();
}

//===----------------------------------------------------------------------===//
// Commands
//===----------------------------------------------------------------------===//

void VulkanDevice::recordBarrier(VkPipelineStageFlags before,
                                 VkAccessFlags writes,
                                 VkPipelineStageFlags after,
                                 VkAccessFlags accesses) {
  VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, writes,
                             accesses};
  vk->vkCmdPipelineBarrier(commands, before, after, 0, 1, &barrier, 0, nullptr,
                           0, nullptr);
}

void VulkanDevice::recordDispatch(const Dispatch &dispatch) {
  static_cast<VulkanProgram *>(dispatch.program)->record(commands, dispatch);
  recordBarrier(VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                VK_ACCESS_SHADER_WRITE_BIT,
                VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT);
}

llvm::Error VulkanDevice::submit(const Twine &action,
                                 function_ref<void()> record) {
  auto begin = makeVulkanStructure<VkCommandBufferBeginInfo>(
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
  begin.flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
  VkResult result = vk->vkResetCommandPool(device, commandPool, 0);
  if (result == VK_SUCCESS)
    result = vk->vkBeginCommandBuffer(commands, &begin);
  if (result != VK_SUCCESS)
    return checkVulkan(result, action);

  record();
  // Whatever comes next, on the device or the host, sees these writes.
  recordBarrier(VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_WRITE_BIT,
                VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT,
                VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);

  auto batch = makeVulkanStructure<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
  batch.commandBufferCount = 1;
  batch.pCommandBuffers = &commands;
  result = vk->vkEndCommandBuffer(commands);
  if (result == VK_SUCCESS)
    result = vk->vkQueueSubmit(queue, 1, &batch, VK_NULL_HANDLE);
  if (result == VK_SUCCESS)
    result = vk->vkQueueWaitIdle(queue);
  return checkVulkan(result, action);
}

llvm::Expected<std::unique_ptr<Program>>
VulkanDevice::load(const CompiledModule &module) {
  auto program = std::make_unique<VulkanProgram>(*vk, device, capabilities);
  if (llvm::Error error =
          program->build(module, DriverCacheEntry(*this, module)))
    return error;
  return program;
}

llvm::Error VulkanDevice::run(const Dispatch &dispatch) {
  return submit("run '" + dispatch.kernel->name + "'",
                [&] { recordDispatch(dispatch); });
}

llvm::Expected<std::vector<double>> VulkanDevice::time(ArrayRef<Dispatch> pass,
                                                       unsigned repeats) {
  if (!info.hasClock)
    return Device::time(pass, repeats);
  std::vector<uint64_t> stamps(repeats + 1);
  auto request = makeVulkanStructure<VkQueryPoolCreateInfo>(
      VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO);
  request.queryType = VK_QUERY_TYPE_TIMESTAMP;
  request.queryCount = stamps.size();
  VkQueryPool pool = VK_NULL_HANDLE;
  if (llvm::Error error =
          checkVulkan(vk->vkCreateQueryPool(device, &request, nullptr, &pool),
                      "create timestamps"))
    return error;
  llvm::scope_exit destroyPool(
      [&] { vk->vkDestroyQueryPool(device, pool, nullptr); });

  // All passes are in one submission, so that the host leaves no gaps.
  if (llvm::Error error = submit("run the timed passes", [&] {
        vk->vkCmdResetQueryPool(commands, pool, 0, stamps.size());
        for (unsigned done = 0; done <= repeats; ++done) {
          vk->vkCmdWriteTimestamp(
              commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, pool, done);
          if (done < repeats)
            for (const Dispatch &dispatch : pass)
              recordDispatch(dispatch);
        }
      }))
    return error;
  if (llvm::Error error = checkVulkan(
          vk->vkGetQueryPoolResults(
              device, pool, 0, stamps.size(), stamps.size() * sizeof(uint64_t),
              stamps.data(), sizeof(uint64_t),
              VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "read timestamps"))
    return error;

  uint64_t mask = llvm::maskTrailingOnes<uint64_t>(capabilities.timestampBits);
  double tick = capabilities.properties.limits.timestampPeriod / 1000.0;
  std::vector<double> times;
  for (auto [start, end] : llvm::zip(stamps, llvm::drop_begin(stamps)))
    times.push_back(static_cast<double>((end - start) & mask) * tick);
  return times;
}

llvm::Expected<DeviceCandidates> ptx::findVulkanDevices() {
  std::shared_ptr<VulkanLoader> vk;
  if (llvm::Error error = VulkanLoader::open().moveInto(vk))
    return error;
  DeviceCandidates candidates;
  for (VkPhysicalDevice handle : enumerateVulkan(
           VkPhysicalDevice{}, vk->vkEnumeratePhysicalDevices, vk->instance)) {
    VulkanCapabilities capabilities(*vk, handle);
    DeviceInfo info = capabilities.describe();
    candidates.push_back(
        {info.name, info.isGPU, capabilities.getShortcoming(),
         [vk, handle] { return openAs<VulkanDevice>(vk, handle); }});
  }
  return candidates;
}
