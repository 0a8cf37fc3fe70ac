//===- Memory.cpp - The simulated address space ---------------------------===//

#include "Memory.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir::ptx::sim;

static constexpr unsigned kSlotBits = 40;
static constexpr uint64_t kHalfSlot = uint64_t{1} << (kSlotBits - 1);

/// Slot 0 is left for null pointers.
static uint64_t getIndex(uint64_t address) {
  return (address >> kSlotBits) - 1;
}

static uint64_t getStart(uint64_t index) {
  return (index + 1) << kSlotBits | kHalfSlot;
}

llvm::Expected<uint64_t> GlobalMemory::allocate(uint64_t bytes) {
  Buffer buffer;
  buffer.size = bytes;
  if (bytes < kHalfSlot && getStart(buffers.size()) < kSharedAperture)
    buffer.bytes.reset(static_cast<uint8_t *>(std::calloc(bytes + 1, 1)));
  if (!buffer.bytes)
    return llvm::createStringError("the simulator cannot allocate " +
                                   llvm::Twine(bytes) + " bytes");
  buffers.push_back(std::move(buffer));
  return getStart(buffers.size() - 1);
}

void GlobalMemory::release(uint64_t address) {
  buffers[getIndex(address)] = {};
  while (!buffers.empty() && !buffers.back().bytes)
    buffers.pop_back();
}

uint8_t *GlobalMemory::translate(uint64_t address, uint64_t bytes) const {
  uint64_t index = getIndex(address);
  if (index >= buffers.size())
    return nullptr;
  const Buffer &buffer = buffers[index];
  uint64_t offset = address - getStart(index);
  if (offset > buffer.size || bytes > buffer.size - offset)
    return nullptr;
  return buffer.bytes.get() + offset;
}

std::string GlobalMemory::describe(uint64_t address) const {
  uint64_t index = getIndex(address);
  if (index >= buffers.size())
    return llvm::formatv("address {0:x}, which is in no buffer", address);
  return llvm::formatv("offset {0} of a buffer of {1} bytes",
                       static_cast<int64_t>(address - getStart(index)),
                       buffers[index].size);
}
