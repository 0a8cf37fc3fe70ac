//===- DeviceRegistry.cpp - Finding and opening devices -------------------===//

#include "PTX/Runtime/DeviceRegistry.h"

#include "CUDA/CUDADevice.h"
#include "OpenCL/OpenCLDevice.h"
#include "PTX/Config.h"
#include "PTX/Runtime/Simulator/SimulatorDevice.h"
#include "Vulkan/VulkanDevice.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

#include <cstdlib>

using namespace mlir;
using namespace mlir::ptx;

namespace {
struct DeviceAPI {
  StringLiteral name;
  llvm::Expected<DeviceCandidates> (*findDevices)();
};
} // namespace

/// OpenCL is listed first: Intel's runtime brings a newer C++ library of its
/// own, and cannot be loaded once Mesa has loaded the system's.
static constexpr DeviceAPI kAPIs[] = {
    {"opencl", findOpenCLDevices},
    {"vulkan", findVulkanDevices},
    {"cuda", findCUDADevices},
};

/// The simulator is chosen by the name of a chip, and has no devices to find.
static constexpr StringLiteral kSimulator = "amdgpu-sim";

/// The end of `kAPIs` if `selector` names none of them.
static const DeviceAPI *findAPI(StringRef selector) {
  return llvm::find_if(kAPIs, [&](const DeviceAPI &api) {
    return api.name == selector.split(':').first;
  });
}

static llvm::Expected<DeviceCandidates> findDevices(const DeviceAPI &api) {
  llvm::Expected<DeviceCandidates> devices = api.findDevices();
  if (devices && devices->empty())
    return llvm::createStringError("no driver offers a device");
  return devices;
}

static const DeviceCandidate *choose(ArrayRef<DeviceCandidate> devices,
                                     StringRef wanted) {
  size_t index = 0;
  if (!wanted.getAsInteger(10, index) && index < devices.size())
    return &devices[index];
  // A number may be a part of a name, such as 4090, but a digit is an index.
  if (wanted.size() == 1 && llvm::isDigit(wanted[0]))
    return nullptr;
  auto getRank = [](const DeviceCandidate &device) {
    return std::pair(device.shortcoming.empty(), device.isGPU);
  };
  const DeviceCandidate *best = nullptr;
  for (const DeviceCandidate &device : devices)
    if (StringRef(device.name).contains_insensitive(wanted) &&
        (!best || getRank(device) > getRank(*best)))
      best = &device;
  return best;
}

llvm::Expected<std::unique_ptr<Device>> ptx::openDevice(StringRef selector) {
  auto refuse = [&](const Twine &reason) {
    return llvm::createStringError("cannot use the device '" + selector +
                                   "': " + reason);
  };
  std::pair<StringRef, StringRef> parts = selector.split(':');
  if (parts.first == kSimulator) {
#if PTX_ENABLE_AMDGPU
    return createSimulatorDevice(parts.second.empty() ? "gfx1100"
                                                      : parts.second);
#else
    return refuse("this build leaves out the AMDGPU target");
#endif
  }
  const DeviceAPI *api = findAPI(selector);
  if (api == std::end(kAPIs)) {
    auto getName = [](const DeviceAPI &api) { return api.name; };
    return refuse("the kinds of device are " +
                  llvm::join(llvm::map_range(kAPIs, getName), ", ") + ", " +
                  kSimulator);
  }
  llvm::Expected<DeviceCandidates> devices = findDevices(*api);
  if (!devices)
    return refuse(llvm::toString(devices.takeError()));
  const DeviceCandidate *device = choose(*devices, parts.second);
  if (!device)
    return refuse("there is no such device; see --list-devices");
  if (!device->shortcoming.empty())
    return refuse(device->name + " lacks " + device->shortcoming);
  return device->open();
}

llvm::Expected<std::vector<std::unique_ptr<Device>>>
ptx::openDevices(ArrayRef<StringRef> selectors) {
  auto order = llvm::to_vector(llvm::seq(selectors.size()));
  llvm::sort(order, [&](size_t a, size_t b) {
    return findAPI(selectors[a]) < findAPI(selectors[b]);
  });
  std::vector<std::unique_ptr<Device>> devices(selectors.size());
  for (size_t index : order)
    if (llvm::Error error =
            openDevice(selectors[index]).moveInto(devices[index]))
      return error;
  return devices;
}

void ptx::disableDriverCaches() {
  static constexpr std::pair<const char *, const char *> kSettings[] = {
      {"CUDA_CACHE_DISABLE", "1"},
      {"__GL_SHADER_DISK_CACHE", "0"},
      {"MESA_SHADER_CACHE_DISABLE", "true"},
      {"NEO_CACHE_PERSISTENT", "0"},
      {"POCL_KERNEL_CACHE", "0"}};
  for (auto [variable, value] : kSettings)
    setenv(variable, value, /*replace=*/1);
}

void ptx::listDevices(raw_ostream &os) {
  for (const DeviceAPI &api : kAPIs) {
    llvm::Expected<DeviceCandidates> devices = findDevices(api);
    if (!devices) {
      os << api.name << ": none: " << llvm::toString(devices.takeError())
         << "\n";
      continue;
    }
    for (auto [index, device] : llvm::enumerate(*devices)) {
      os << api.name << ":" << index << "  " << device.name
         << (device.isGPU ? " (GPU)" : "");
      if (!device.shortcoming.empty())
        os << "; unusable, as it lacks " << device.shortcoming;
      os << "\n";
    }
  }
#if PTX_ENABLE_AMDGPU
  os << kSimulator << ":CHIP  a simulated AMD GPU, such as gfx1100 or gfx942\n";
#endif
}
