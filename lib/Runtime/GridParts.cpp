//===- GridParts.cpp - Grids that a device takes in parts -----------------===//

#include "PTX/Runtime/GridParts.h"

#include "llvm/Support/Endian.h"

using namespace mlir;
using namespace mlir::ptx;

/// Once an axis is cut, those outside it go one block at a time. So no block
/// starts after one with a higher index has had to end, which a block that
/// waits for its predecessor relies on.
static Dim3 getPartShape(const DeviceInfo &device, const Dim3 &grid,
                         const Dim3 &block) {
  if (device.runsPTX)
    return grid;
  Dim3 part = {1, 1, 1};
  for (size_t axis : llvm::seq(part.size())) {
    part[axis] = std::min(grid[axis], device.target.description.maxGridExtent);
    // A dispatch packet counts threads, in 32 bits.
    if (device.target.backend == Backend::AMDGPU)
      part[axis] = std::min(part[axis], UINT32_MAX / block[axis]);
    if (part[axis] != grid[axis])
      break;
  }
  return part;
}

bool ptx::needsSplitGrid(const DeviceInfo &device, const Dim3 &grid,
                         const Dim3 &block) {
  return getPartShape(device, grid, block) != grid;
}

static void setFirstBlock(Dispatch &dispatch, const Dim3 &first) {
  for (const HiddenArgumentABI &hidden : dispatch.kernel->hiddenArguments) {
    uint32_t axis = llvm::to_underlying(hidden.kind) -
                    llvm::to_underlying(simt::HiddenKind::FirstBlockX);
    if (axis < first.size())
      llvm::support::endian::write32le(&dispatch.arguments[hidden.offset],
                                       first[axis]);
  }
}

llvm::Error
ptx::forEachGridPart(const DeviceInfo &device, const Dispatch &launch,
                     function_ref<llvm::Error(const Dispatch &)> visit) {
  const Dim3 &grid = launch.grid;
  Dim3 shape = getPartShape(device, grid, launch.block);
  Dispatch part = launch;
  for (uint32_t z = 0; z < grid[2]; z += shape[2]) {
    for (uint32_t y = 0; y < grid[1]; y += shape[1]) {
      for (uint32_t x = 0; x < grid[0]; x += shape[0]) {
        Dim3 first = {x, y, z};
        for (size_t axis : llvm::seq(first.size()))
          part.grid[axis] = std::min(shape[axis], grid[axis] - first[axis]);
        setFirstBlock(part, first);
        if (llvm::Error error = visit(part))
          return error;
      }
    }
  }
  return llvm::Error::success();
}
