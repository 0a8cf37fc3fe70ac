//===- Services.cpp - What simulated code calls ---------------------------===//

#include "Services.h"

#include "Machine.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/FormatVariadic.h"

#include <chrono>
#include <cstring>
#include <numeric>

using namespace mlir::ptx;
using namespace mlir::ptx::sim;
namespace AS = llvm::AMDGPUAS;

/// The most scratch memory that any of the chips gives to a lane.
static constexpr uint64_t kMaxPrivateBytes = uint64_t{256} * 1024;

static thread_local Lane *running = nullptr;

static LaunchState &getLaunch() { return *running->wave->block->launch; }

void ProgressMonitor::noteWrite(const uint8_t *bytes, uint64_t size) {
  settle();
  if (size > sizeof(previous))
    return noteProgress();
  written = bytes;
  writtenSize = size;
  std::memcpy(previous.data(), bytes, size);
}

void ProgressMonitor::settle() {
  if (written && std::memcmp(written, previous.data(), writtenSize) != 0)
    noteProgress();
  written = nullptr;
}

void sim::resume(Lane &lane) {
  running = &lane;
  // Only a lane that waits says otherwise.
  lane.state = Lane::State::Done;
  lane.fiber->resume();
  getLaunch().progress.settle();
}

void sim::recordFault(const Lane &lane, const llvm::Twine &message) {
  const Block &block = *lane.wave->block;
  block.launch->fault =
      llvm::formatv("thread ({0:$[,]}) of block ({1:$[,]}) {2}",
                    llvm::iterator_range(lane.workItem),
                    llvm::iterator_range(block.id), message.str());
}

/// The fiber is never resumed, so no caller may own anything.
template <typename Describe>
[[noreturn]] static void fault(Describe describe) {
  recordFault(*running, describe());
  running->fiber->suspend();
  llvm_unreachable("a lane ran after its fault");
}

void services::trap() {
  fault([] { return "trapped"; });
}

void services::reachUnreachable() {
  fault([] { return "reached code that is marked unreachable"; });
}

/// The host's time, in ticks of 100 MHz. A wait for it is no deadlock.
static uint64_t readSteadyCounter() {
  using Ticks = std::chrono::duration<uint64_t, std::ratio<1, 100'000'000>>;
  getLaunch().progress.noteProgress();
  return std::chrono::duration_cast<Ticks>(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

uint64_t services::readRegister(uint32_t name) {
  const LaunchState &launch = getLaunch();
  switch (static_cast<Register>(name)) {
  case kWorkItemX:
  case kWorkItemY:
  case kWorkItemZ:
    return running->workItem[name - kWorkItemX];
  case kWorkGroupX:
  case kWorkGroupY:
  case kWorkGroupZ:
    return running->wave->block->id[name - kWorkGroupX];
  case kLane:
    return running->index;
  case kWaveSize:
    return launch.kernel.metadata.waveSize;
  case kKernargSegment:
    return launch.kernargSegment;
  case kImplicitArguments:
    return launch.implicitArguments;
  case kDispatchPacket:
    return launch.dispatchPacket;
  case kStaticSharedBytes:
    return launch.kernel.staticSharedBytes;
  case kStackPointer:
    return running->stackPointer;
  case kSteadyCounter:
    return readSteadyCounter();
  }
  llvm_unreachable("unknown register");
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

static uint8_t *slice(uint8_t *memory, uint64_t size, uint64_t offset,
                      uint64_t bytes) {
  return offset < size && bytes <= size - offset ? memory + offset : nullptr;
}

static std::string describeAddress(uint32_t space, uint64_t address) {
  if (space == AS::LOCAL_ADDRESS)
    return llvm::formatv("offset {0} of {1} bytes of shared memory",
                         static_cast<int32_t>(address),
                         running->wave->block->shared.size());
  if (space == AS::PRIVATE_ADDRESS)
    return llvm::formatv("offset {0} of {1} bytes of private memory",
                         static_cast<int32_t>(address), running->stackPointer);
  return getLaunch().memory.describe(address);
}

void *services::translate(uint32_t space, uint64_t address, uint64_t bytes,
                          uint32_t isWrite) {
  if (bytes == 0)
    return running;
  uint64_t aperture = address & kApertureMask;
  if (space == AS::FLAT_ADDRESS &&
      (aperture == kSharedAperture || aperture == kPrivateAperture)) {
    space =
        aperture == kSharedAperture ? AS::LOCAL_ADDRESS : AS::PRIVATE_ADDRESS;
    address -= aperture;
  }

  Block &block = *running->wave->block;
  uint8_t *host = nullptr;
  if (space == AS::LOCAL_ADDRESS)
    host = slice(block.shared.data(), block.shared.size(), address, bytes);
  else if (space == AS::PRIVATE_ADDRESS)
    host =
        slice(running->scratch.data(), running->stackPointer, address, bytes);
  else
    host = block.launch->memory.translate(address, bytes);

  if (!host)
    fault([&] {
      return llvm::formatv("{0} {1} bytes at {2}", isWrite ? "wrote" : "read",
                           bytes, describeAddress(space, address))
          .str();
    });
  if (isWrite && space != AS::PRIVATE_ADDRESS)
    block.launch->progress.noteWrite(host, bytes);
  return host;
}

[[noreturn]] static void overflowStack() {
  fault([] { return "overflowed its stack"; });
}

void services::setStackPointer(uint32_t pointer) {
  if (pointer > kMaxPrivateBytes)
    overflowStack();
  running->stackPointer = pointer;
  if (running->scratch.size() < pointer)
    running->scratch.resize(pointer, kUnwrittenByte);
}

uint32_t services::allocatePrivate(uint64_t bytes, uint64_t alignment) {
  uint64_t start = llvm::alignTo(running->stackPointer, alignment);
  if (start > kMaxPrivateBytes || bytes > kMaxPrivateBytes)
    overflowStack();
  setStackPointer(start + bytes);
  return start;
}

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

void services::enterCall(uint32_t point) {
  if (running->fiber->getFreeStackBytes() <
      getLaunch().executable.getMaxFrameBytes())
    overflowStack();
  running->position.push_back(point);
  running->callerStackPointers.push_back(running->stackPointer);
}

void services::leaveCall() {
  running->position.pop_back();
  running->stackPointer = running->callerStackPointers.pop_back_val();
}

void *services::findFunction(uint64_t address, uint64_t type) {
  void *code = getLaunch().executable.findFunction(address, type);
  if (!code)
    fault([&] {
      return llvm::formatv("called {0:x}, where no function of that type is",
                           address)
          .str();
    });
  return code;
}

//===----------------------------------------------------------------------===//
// Waves
//===----------------------------------------------------------------------===//

static void wait(uint32_t point, Lane::State state) {
  Lane &lane = *running;
  lane.position.push_back(point);
  lane.state = state;
  lane.fiber->suspend();
  lane.position.pop_back();
}

void services::converge(uint32_t point) {
  wait(point, Lane::State::Converging);
}

void services::poll(uint32_t point) {
  getLaunch().progress.notePoll();
  converge(point);
}

void services::barrier(uint32_t point) { wait(point, Lane::State::AtBarrier); }

uint64_t services::exchange(uint32_t point, uint64_t value) {
  running->value = value;
  converge(point);
  return running->wave->nonZeroMask;
}

uint64_t services::readLane(uint32_t lane) {
  const Wave &wave = *running->wave;
  lane %= getLaunch().kernel.metadata.waveSize;
  return (wave.activeMask >> lane & 1) ? wave.values[lane] : 0;
}

uint32_t services::getFirstActiveLane() {
  return llvm::countr_zero(running->wave->activeMask);
}

//===----------------------------------------------------------------------===//
// Matrices
//===----------------------------------------------------------------------===//

void services::giveFactors(uint64_t left, uint64_t right) {
  running->leftFactors.push_back(llvm::bit_cast<double>(left));
  running->rightFactors.push_back(llvm::bit_cast<double>(right));
}

/// Lane `16 * q + i` holds part `q` of row `i` on the left, and of column `i`
/// on the right and in the product. There a part is consecutive rows, except on
/// RDNA 3, which repeats the factors and deals out the rows in turn.
void services::multiplyMatrices(uint32_t point, uint32_t isRepeated) {
  constexpr size_t kSide = 16;
  converge(point);
  Lane &lane = *running;
  size_t waveSize = getLaunch().kernel.metadata.waveSize;
  if (lane.wave->activeMask != llvm::maskTrailingOnes<uint64_t>(waveSize))
    fault([] { return "multiplied matrices without the rest of its wave"; });

  size_t parts = waveSize / kSide;
  size_t ownPart = lane.index / kSide;
  size_t count = kSide / parts;
  for (size_t index = 0; index < count; ++index) {
    size_t row = isRepeated ? parts * index + ownPart : count * ownPart + index;
    double sum = 0;
    for (size_t part = 0; part < parts; ++part) {
      if (isRepeated && part != ownPart)
        continue;
      const Lane *holders = &lane.wave->lanes[kSide * part];
      const std::vector<double> &left = holders[row].leftFactors;
      sum = std::inner_product(left.begin(), left.end(),
                               holders[lane.index % kSide].rightFactors.begin(),
                               sum);
    }
    lane.products[index] = sum;
  }
  // The other lanes still need the factors.
  converge(point);
  lane.leftFactors.clear();
  lane.rightFactors.clear();
}

uint64_t services::getProduct(uint32_t index) {
  return llvm::bit_cast<uint64_t>(running->products[index]);
}
