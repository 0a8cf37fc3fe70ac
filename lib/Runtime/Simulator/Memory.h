//===- Memory.h - The simulated address space -------------------*- C++ -*-===//

#ifndef PTX_RUNTIME_SIMULATOR_MEMORY_H
#define PTX_RUNTIME_SIMULATOR_MEMORY_H

#include "llvm/Support/Error.h"

#include <memory>
#include <vector>

namespace mlir::ptx::sim {

/// Where flat addresses reach LDS and scratch memory, and where functions are.
constexpr uint64_t kSharedAperture = uint64_t{1} << 60;
constexpr uint64_t kPrivateAperture = uint64_t{2} << 60;
constexpr uint64_t kCodeAperture = uint64_t{3} << 60;
constexpr uint64_t kApertureMask = ~uint64_t{0} << 32;

/// What memory holds before its first write. Zero would hide missing ones.
constexpr uint8_t kUnwrittenByte = 0xcd;

/// Global memory. Each buffer lies alone in the middle of a huge slot, so a
/// stray address never lands in another one, and still names its own.
class GlobalMemory {
public:
  llvm::Expected<uint64_t> allocate(uint64_t bytes);
  void release(uint64_t address);

  /// Where the host keeps these bytes; null unless one buffer holds them all.
  uint8_t *translate(uint64_t address, uint64_t bytes) const;

  /// Says where `address` lies, for a message.
  std::string describe(uint64_t address) const;

private:
  struct Buffer {
    std::unique_ptr<uint8_t, void (*)(void *)> bytes{nullptr, std::free};
    uint64_t size = 0;
  };
  std::vector<Buffer> buffers;
};

} // namespace mlir::ptx::sim

#endif // PTX_RUNTIME_SIMULATOR_MEMORY_H
