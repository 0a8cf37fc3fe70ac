//===- OpenCLLoader.h - The OpenCL loader and its queries -------*- C++ -*-===//

#ifndef PTX_RUNTIME_OPENCL_OPENCLLOADER_H
#define PTX_RUNTIME_OPENCL_OPENCLLOADER_H

#include "PTX/Runtime/Device.h"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

namespace mlir::ptx {

class OpenCLLoader {
public:
  static llvm::Expected<OpenCLLoader> open();

  /// The devices of every platform.
  std::vector<cl_device_id> getDevices() const;

  /// What every kernel needs and `device` lacks; empty if it can be used.
  std::string getShortcoming(cl_device_id device) const;
  DeviceInfo describe(cl_device_id device) const;

  /// A property that is a number; zero if the device does not know it.
  template <typename T>
  T query(cl_device_id device, cl_device_info key) const {
    T value = 0;
    clGetDeviceInfo(device, key, sizeof(value), &value, nullptr);
    return value;
  }

#define PTX_OPENCL_FUNCTION(name) decltype(::name) *name = nullptr;
#include "OpenCLFunctions.def"

private:
  template <typename T>
  std::vector<T> queryList(cl_device_id device, cl_device_info key) const;
  std::string queryText(cl_device_id device, cl_device_info key) const;
};

/// Fails, saying that OpenCL could not do `action`, unless `status` is success.
llvm::Error checkOpenCL(cl_int status, const Twine &action);

} // namespace mlir::ptx

#endif // PTX_RUNTIME_OPENCL_OPENCLLOADER_H
