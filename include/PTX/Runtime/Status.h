//===- Status.h - What a launch reports to the host -------------*- C++ -*-===//

#ifndef PTX_RUNTIME_STATUS_H
#define PTX_RUNTIME_STATUS_H

#include "llvm/ADT/ArrayRef.h"

#include <optional>
#include <string>
#include <vector>

namespace mlir::ptx {

/// Why a launch failed.
struct LaunchFault {
  /// Names the fault and the thread.
  std::string message;
  /// The place in the PTX text, or zeros.
  uint32_t line = 0;
  uint32_t column = 0;
  /// Whether it comes only from the device's own warp operations.
  bool needsEmulatedWarps = false;
};

struct LaunchStatus {
  /// What the threads printed. Each message is in one piece.
  std::string output;
  /// Whether messages were dropped because the log was full.
  bool outputTruncated = false;
  std::optional<LaunchFault> fault;
};

/// The contents that the `status` hidden argument's buffer needs before a
/// launch, with `logBytes` of room for messages.
std::vector<uint8_t> createStatusBuffer(uint32_t logBytes = 1U << 20);

/// Reads that buffer after the launch. A kernel may have overwritten it, so any
/// bytes are accepted.
LaunchStatus decodeStatusBuffer(llvm::ArrayRef<uint8_t> buffer);

} // namespace mlir::ptx

#endif // PTX_RUNTIME_STATUS_H
