//===- Driver.h - What every device with a driver needs ---------*- C++ -*-===//

#ifndef PTX_RUNTIME_DRIVER_H
#define PTX_RUNTIME_DRIVER_H

#include "PTX/Runtime/Device.h"

#include <dlfcn.h>

namespace mlir::ptx {

/// A library that is opened at run time, so that the tools start without it.
/// It is never closed: drivers leave threads and exit handlers behind.
class DriverLibrary {
public:
  explicit DriverLibrary(const char *name)
      : name(name), handle(dlopen(name, RTLD_NOW | RTLD_LOCAL)) {
    if (!handle)
      problem = dlerror();
  }

  template <typename Function>
  void bind(Function *&function, const char *symbol) {
    if (!handle)
      return;
    function = reinterpret_cast<Function *>(dlsym(handle, symbol));
    if (!function)
      problem = (name + " is too old to have " + symbol).str();
  }

  /// Fails unless the library and all that was asked of it were found.
  llvm::Error getStatus() const {
    if (problem.empty())
      return llvm::Error::success();
    return llvm::createStringError(problem);
  }

private:
  StringRef name;
  void *handle;
  std::string problem;
};

/// How much to ask of a driver for `bytes` bytes: enough to align their start,
/// and to let a kernel read the last of them as a part of a whole vector.
inline uint64_t getPaddedSize(uint64_t bytes) {
  return llvm::alignTo(bytes, 16) + kBufferAlignment;
}

inline llvm::Error checkAllocationSize(uint64_t bytes, uint64_t limit) {
  if (bytes <= limit && getPaddedSize(bytes) <= limit)
    return llvm::Error::success();
  return llvm::createStringError("cannot allocate " + Twine(bytes) +
                                 " bytes: the device's limit is " +
                                 Twine(limit - kBufferAlignment));
}

/// Constructs a device, and then takes the steps that may fail.
template <typename ConcreteDevice, typename... Arguments>
llvm::Expected<std::unique_ptr<Device>> openAs(const Arguments &...arguments) {
  auto device = std::make_unique<ConcreteDevice>(arguments...);
  if (llvm::Error error = device->open())
    return error;
  return device;
}

} // namespace mlir::ptx

#endif // PTX_RUNTIME_DRIVER_H
