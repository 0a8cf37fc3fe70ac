//===- Machine.h - The state of a running launch ----------------*- C++ -*-===//

#ifndef PTX_RUNTIME_SIMULATOR_MACHINE_H
#define PTX_RUNTIME_SIMULATOR_MACHINE_H

#include "Executable.h"
#include "Fiber.h"
#include "Services.h"
#include "llvm/ADT/SmallVector.h"

#include <array>

namespace mlir::ptx::sim {

constexpr unsigned kMaxWaveSize = 64;

struct Block;
struct LaunchState;
struct Wave;

struct Lane {
  enum class State : uint8_t { Ready, Converging, AtBarrier, Done };

  Wave *wave = nullptr;
  std::unique_ptr<Fiber> fiber;
  State state = State::Ready;
  uint32_t index = 0;
  std::array<uint32_t, 3> workItem = {};
  /// The points of the calls that it is in, then the one at which it waits.
  std::vector<uint32_t> position;
  /// What it gives to the other lanes at that point.
  uint64_t value = 0;
  /// Its wave has passed a barrier without it.
  bool missedBarrier = false;

  /// Its part of a matrix product.
  std::vector<double> leftFactors;
  std::vector<double> rightFactors;
  std::array<double, 8> products = {};

  std::vector<uint8_t> scratch;
  uint32_t stackPointer = 0;
  llvm::SmallVector<uint32_t> callerStackPointers;
};

struct Wave {
  Block *block = nullptr;
  llvm::MutableArrayRef<Lane> lanes;
  bool isAtBarrier = false;
  bool isDone = false;
  /// The lanes that last continued together; those of them whose value was not
  /// zero; and the values.
  uint64_t activeMask = 0;
  uint64_t nonZeroMask = 0;
  std::array<uint64_t, kMaxWaveSize> values = {};
};

struct Block {
  LaunchState *launch = nullptr;
  std::array<uint32_t, 3> id = {};
  std::vector<Lane> lanes;
  std::vector<Wave> waves;
  std::vector<uint8_t> shared;
};

/// Tells lanes that wait in vain from lanes that work.
class ProgressMonitor {
public:
  void notePoll() { ++polls; }
  void noteProgress() { pollsAtProgress = polls; }
  /// A write that is about to happen is progress if it changes memory.
  void noteWrite(const uint8_t *bytes, uint64_t size);
  /// Judges the last write, which must have happened by now.
  void settle();

  uint64_t getPolls() const { return polls; }
  uint64_t getIdlePolls() const { return polls - pollsAtProgress; }

private:
  uint64_t polls = 0;
  uint64_t pollsAtProgress = 0;
  const uint8_t *written = nullptr;
  uint64_t writtenSize = 0;
  std::array<uint8_t, 16> previous = {};
};

struct LaunchState {
  const GlobalMemory &memory;
  const Executable &executable;
  const Kernel &kernel;
  uint64_t kernargSegment = 0;
  uint64_t implicitArguments = 0;
  uint64_t dispatchPacket = 0;
  ProgressMonitor progress = {};
  /// Why the launch must end; empty while all is well.
  std::string fault = {};
};

/// Runs `lane` until it waits, ends or faults.
void resume(Lane &lane);

/// Records that `lane` did what `message` says.
void recordFault(const Lane &lane, const llvm::Twine &message);

} // namespace mlir::ptx::sim

#endif // PTX_RUNTIME_SIMULATOR_MACHINE_H
