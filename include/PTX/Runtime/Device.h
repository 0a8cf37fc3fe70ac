//===- Device.h - Something that runs compiled kernels ----------*- C++ -*-===//

#ifndef PTX_RUNTIME_DEVICE_H
#define PTX_RUNTIME_DEVICE_H

#include "PTX/Compiler/Compiler.h"
#include "PTX/Runtime/DiskCache.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace mlir::ptx {

using DeviceAddress = uint64_t;

/// Every allocation starts at a multiple of this many bytes, as in CUDA.
constexpr uint64_t kBufferAlignment = 256;

/// The product of the extents, or the largest number if that overflows.
inline uint64_t getVolume(const Dim3 &shape) {
  return llvm::SaturatingMultiply<uint64_t>(
      static_cast<uint64_t>(shape[0]) * shape[1], shape[2]);
}

inline bool hasHiddenArgument(const KernelABI &kernel, simt::HiddenKind kind) {
  return llvm::any_of(kernel.hiddenArguments, [&](HiddenArgumentABI argument) {
    return argument.kind == kind;
  });
}

struct DeviceRange {
  DeviceAddress address = 0;
  uint64_t size = 0;
};

/// A compiled module that is loaded on a device, which must outlive it.
class Program {
public:
  virtual ~Program() = default;

  /// Finds a `.global` or `.const` variable, where the binary has symbols and
  /// the ABI therefore lists no variables.
  virtual std::optional<DeviceRange> findVariable(StringRef /*name*/) {
    return std::nullopt;
  }

  /// Prints what the driver says of its code, such as the registers it uses.
  virtual void printStatistics(raw_ostream &os) {
    os << "the driver gives no statistics\n";
  }
};

/// One launch, which is already known to fit its kernel and the device.
struct Dispatch {
  Program *program = nullptr;
  const KernelABI *kernel = nullptr;
  Dim3 grid = {1, 1, 1};
  Dim3 block = {1, 1, 1};
  uint32_t dynamicSharedBytes = 0;
  /// The argument block: parameters and hidden arguments at their offsets.
  std::vector<uint8_t> arguments;
};

struct DeviceInfo {
  std::string name;
  /// Changes whenever the driver might behave differently.
  std::string driver;
  bool isGPU = false;
  /// Whether `Device::time` works.
  bool hasClock = false;
  /// The driver compiles PTX itself, so `target` gives only its limits.
  bool runsPTX = false;
  Target target;
};

class Device {
public:
  virtual ~Device() = default;

  DeviceInfo &getInfo() { return info; }

  /// Where probes, kernels and the driver's code are kept; at first, nowhere.
  DiskCache &getCache() { return cache; }

  /// Returns uninitialised memory, which lives as long as the device does.
  virtual llvm::Expected<DeviceAddress> allocate(uint64_t bytes) = 0;
  /// Says what to call an allocation in the message of a fault, such as
  /// `the buffer 'x'`.
  virtual void setName(DeviceAddress /*address*/, const Twine & /*name*/) {}
  /// These copy to and from a part of one allocation.
  virtual llvm::Error write(DeviceAddress to, ArrayRef<uint8_t> from) = 0;
  virtual llvm::Error read(DeviceAddress from, MutableArrayRef<uint8_t> to) = 0;

  /// `module` must outlive the result. A device that takes SPIR-V can load
  /// several modules at once, on different threads.
  virtual llvm::Expected<std::unique_ptr<Program>>
  load(const CompiledModule &module) = 0;

  /// Where `runsPTX`: has the driver compile `text`, and describes `kernels`,
  /// which have only their names so far and must outlive the result.
  virtual llvm::Expected<std::unique_ptr<Program>>
  loadPTX(StringRef /*text*/, MutableArrayRef<KernelABI> /*kernels*/) {
    return llvm::createStringError(info.name + " cannot compile PTX itself");
  }

  /// From now on, a race between two warps on shared memory fails a launch.
  virtual llvm::Error checkRaces() {
    return llvm::createStringError(
        info.name + " cannot check for races; the AMDGPU simulator can");
  }

  /// Runs one dispatch to its end.
  virtual llvm::Error run(const Dispatch &dispatch) = 0;

  /// Runs `pass` in order, `repeats` times, and returns the microseconds that
  /// the device spent on each.
  virtual llvm::Expected<std::vector<double>> time(ArrayRef<Dispatch> /*pass*/,
                                                   unsigned /*repeats*/) {
    return llvm::createStringError(info.name + " cannot time kernels");
  }

protected:
  DeviceInfo info;
  DiskCache cache;
};

} // namespace mlir::ptx

#endif // PTX_RUNTIME_DEVICE_H
