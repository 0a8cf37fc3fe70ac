//===- LaunchChecks.cpp - Whether a launch fits ---------------------------===//

#include "LaunchChecks.h"

#include "PTX/Runtime/GridParts.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::ptx;

static InFlightDiagnostic refuse(const LaunchSpec &launch, Location loc) {
  return emitError(loc, "cannot launch '" + launch.kernel + "': ");
}

static std::string toString(const Dim3 &shape) {
  return llvm::formatv("{0}x{1}x{2}", shape[0], shape[1], shape[2]);
}

LogicalResult ptx::checkFitsDevice(const LaunchSpec &launch,
                                   const DeviceInfo &device) {
  const simt::TargetDescription &limits = device.target.description;
  if (getVolume(launch.block) > limits.maxThreads)
    return refuse(launch, launch.loc)
           << "a block of " << toString(launch.block)
           << " threads is over the device's limit of " << limits.maxThreads;
  if (!llvm::equal(launch.grid, kMaxGrid, std::less_equal<>()))
    return refuse(launch, launch.loc)
           << "a grid of " << toString(launch.grid)
           << " blocks is over CUDA's limit of " << toString(kMaxGrid);
  if (launch.dynamicSharedBytes > limits.sharedBytes)
    return refuse(launch, launch.loc)
           << launch.dynamicSharedBytes
           << " bytes of shared memory are over the device's limit of "
           << limits.sharedBytes;
  return success();
}

LogicalResult ptx::checkFitsKernel(const LaunchSpec &launch,
                                   const KernelABI &kernel) {
  if (launch.arguments.size() != kernel.parameters.size())
    return refuse(launch, launch.loc)
           << "it takes " << kernel.parameters.size()
           << (kernel.parameters.size() == 1 ? " argument" : " arguments")
           << ", not " << launch.arguments.size();
  for (auto [index, argument, parameter] :
       llvm::enumerate(launch.arguments, kernel.parameters))
    if (argument.size != parameter.size)
      return refuse(launch, argument.loc)
             << "argument " << index + 1 << " has " << argument.size
             << " bytes, but its parameter has " << parameter.size;
  if (kernel.blockSize && *kernel.blockSize != launch.block)
    return refuse(launch, launch.loc)
           << "it needs a block of " << toString(*kernel.blockSize)
           << " threads, not " << toString(launch.block);
  if (getVolume(launch.block) > kernel.maxThreads)
    return refuse(launch, launch.loc)
           << "a block of " << toString(launch.block)
           << " threads is over the kernel's limit of " << kernel.maxThreads;
  if (launch.dynamicSharedBytes > kernel.maxDynamicSharedBytes)
    return refuse(launch, launch.loc)
           << "beside its " << kernel.staticSharedBytes
           << " bytes of static shared memory there is room for "
           << kernel.maxDynamicSharedBytes << " dynamic bytes, not "
           << launch.dynamicSharedBytes;
  return success();
}
