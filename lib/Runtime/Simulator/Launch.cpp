//===- Launch.cpp - Runs a grid -------------------------------------------===//
//
// Each lane is a fiber. A wave takes a step by running its ready lanes until
// they all wait; those that wait at the lowest point then become ready, and are
// the active lanes of that point. This is how the hardware's execution mask
// behaves in the structured code that the back end makes. Waves take turns.
//
//===----------------------------------------------------------------------===//

#include "Launch.h"

#include "Machine.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Endian.h"

#include <list>

using namespace llvm;
using namespace mlir::ptx;
using namespace mlir::ptx::sim;

/// Blocks run one by one while they can. Each time that the resident ones have
/// polled this often, they may be waiting for a later block, and one joins
/// them.
static constexpr uint64_t kPollsPerAdmission = 1 << 14;
static constexpr uint64_t kMaxResidentLanes = 1 << 15;
/// So many polls, with no change to memory and no lane ending, are a deadlock.
static constexpr uint64_t kDeadlockPolls = 1 << 23;

/// The size of an HSA dispatch packet, and the offsets of its fields.
static constexpr uint32_t kPacketBytes = 64;
static constexpr uint32_t kPacketGroupSize = 4;
static constexpr uint32_t kPacketGridSize = 12;
static constexpr uint32_t kPacketPrivateBytes = 24;
static constexpr uint32_t kPacketSharedBytes = 28;
static constexpr uint32_t kPacketKernarg = 40;

namespace {
class Scheduler {
public:
  Scheduler(Executable &executable, const Launch &launch, LaunchState &state)
      : executable(executable), launch(launch), state(state) {}

  Error run();

private:
  Error admitBlock();
  bool canAdmitBlock() const;
  void step(Wave &wave);
  /// Returns whether the block has ended.
  bool step(Block &block);

  Executable &executable;
  const Launch &launch;
  LaunchState &state;
  std::list<Block> resident;
  uint64_t nextBlock = 0;
};
} // namespace

static uint64_t getVolume(const std::array<uint32_t, 3> &shape) {
  return uint64_t{shape[0]} * shape[1] * shape[2];
}

static std::array<uint32_t, 3>
getPosition(uint64_t index, const std::array<uint32_t, 3> &shape) {
  return {static_cast<uint32_t>(index % shape[0]),
          static_cast<uint32_t>(index / shape[0] % shape[1]),
          static_cast<uint32_t>(index / shape[0] / shape[1])};
}

bool Scheduler::canAdmitBlock() const {
  return nextBlock < getVolume(launch.grid) &&
         resident.size() * getVolume(launch.block) < kMaxResidentLanes;
}

Error Scheduler::admitBlock() {
  Block &block = resident.emplace_back();
  block.launch = &state;
  block.id = getPosition(nextBlock++, launch.grid);
  block.shared.assign(state.kernel.staticSharedBytes +
                          launch.dynamicSharedBytes,
                      kUnwrittenByte);
  size_t waveSize = state.kernel.metadata.waveSize;
  block.lanes.resize(getVolume(launch.block));
  block.waves.resize(divideCeil(block.lanes.size(), waveSize));
  for (auto [index, wave] : enumerate(block.waves)) {
    wave.block = &block;
    wave.lanes = MutableArrayRef(block.lanes)
                     .drop_front(index * waveSize)
                     .take_front(waveSize);
  }
  for (size_t index = 0; index < block.lanes.size(); ++index) {
    Lane &lane = block.lanes[index];
    lane.wave = &block.waves[index / waveSize];
    lane.index = index % waveSize;
    lane.workItem = getPosition(index, launch.block);
    if (Error error = executable.takeFiber().moveInto(lane.fiber))
      return error;
    lane.fiber->start(state.kernel.code);
  }
  return Error::success();
}

/// Makes the lanes that wait where `first` does the active ones.
static void activate(Wave &wave, const Lane &first) {
  wave.isAtBarrier = first.state == Lane::State::AtBarrier;
  wave.activeMask = wave.nonZeroMask = 0;
  for (Lane &lane : wave.lanes) {
    if (lane.state == Lane::State::Done)
      continue;
    if (lane.position != first.position) {
      lane.missedBarrier |= wave.isAtBarrier;
      continue;
    }
    // The hardware counts waves, not lanes: this wave would arrive twice.
    if (wave.isAtBarrier && lane.missedBarrier)
      return recordFault(lane, "reached a divergent barrier: other lanes of "
                               "its wave have passed one without it");
    lane.state = Lane::State::Ready;
    wave.values[lane.index] = lane.value;
    wave.activeMask |= uint64_t{1} << lane.index;
    wave.nonZeroMask |= uint64_t{lane.value != 0} << lane.index;
  }
}

void Scheduler::step(Wave &wave) {
  const Lane *first = nullptr;
  for (Lane &lane : wave.lanes) {
    if (lane.state == Lane::State::Ready) {
      resume(lane);
      if (!state.fault.empty())
        return;
      if (lane.state == Lane::State::Done) {
        state.progress.noteProgress();
        executable.returnFiber(std::move(lane.fiber));
      }
    }
    if (lane.state != Lane::State::Done &&
        (!first || lane.position < first->position))
      first = &lane;
  }
  wave.isDone = !first;
  if (first)
    activate(wave, *first);
}

bool Scheduler::step(Block &block) {
  bool isRunning = false;
  bool isDone = true;
  for (Wave &wave : block.waves) {
    if (!wave.isDone && !wave.isAtBarrier && state.fault.empty())
      step(wave);
    isRunning |= !wave.isDone && !wave.isAtBarrier;
    isDone &= wave.isDone;
  }
  // A barrier does not wait for waves that have ended.
  if (!isRunning)
    for (Wave &wave : block.waves)
      wave.isAtBarrier = false;
  return isDone;
}

Error Scheduler::run() {
  uint64_t admittedAt = 0;
  while (state.fault.empty()) {
    uint64_t polls = state.progress.getPolls();
    if (canAdmitBlock() &&
        (resident.empty() ||
         polls - admittedAt > kPollsPerAdmission * resident.size())) {
      admittedAt = polls;
      if (Error error = admitBlock())
        return error;
    }
    if (resident.empty())
      return Error::success();
    if (!canAdmitBlock() && state.progress.getIdlePolls() > kDeadlockPolls)
      return createStringError("deadlock: every running wave waits for a "
                               "change to memory that none of them makes");
    resident.remove_if([&](Block &block) { return step(block); });
  }
  return createStringError(state.fault);
}

static void writeInteger(uint8_t *to, uint32_t bytes, uint64_t value) {
  std::array<uint8_t, sizeof(value)> buffer;
  support::endian::write64le(buffer.data(), value);
  std::copy_n(buffer.begin(), std::min<size_t>(bytes, buffer.size()), to);
}

/// Does the HSA runtime's part. What it leaves zero, kernels have no use for.
static void writeImplicitArguments(uint8_t *segment, const Launch &launch,
                                   const KernelMetadata &metadata) {
  StringMap<uint64_t> values = {
      {"hidden_grid_dims", 3},
      {"hidden_dynamic_lds_size", launch.dynamicSharedBytes}};
  for (auto [axis, blocks, threads] :
       zip_equal(StringRef("xyz"), launch.grid, launch.block)) {
    values[std::string("hidden_block_count_") + axis] = blocks;
    values[std::string("hidden_group_size_") + axis] = threads;
  }
  for (const ArgumentMetadata &argument : metadata.arguments)
    if (argument.isImplicit())
      writeInteger(segment + argument.offset, argument.size,
                   values.lookup(argument.kind));
}

static void writePacket(uint8_t *packet, const Launch &launch,
                        const LaunchState &state) {
  for (size_t axis = 0; axis < launch.grid.size(); ++axis) {
    writeInteger(packet + kPacketGroupSize + 2 * axis, 2, launch.block[axis]);
    writeInteger(packet + kPacketGridSize + 4 * axis, 4,
                 uint64_t{launch.grid[axis]} * launch.block[axis]);
  }
  writeInteger(packet + kPacketPrivateBytes, 4,
               state.kernel.metadata.privateBytes);
  writeInteger(packet + kPacketSharedBytes, 4,
               state.kernel.staticSharedBytes + launch.dynamicSharedBytes);
  writeInteger(packet + kPacketKernarg, 8, state.kernargSegment);
}

Error sim::run(Executable &executable, const Kernel &kernel,
               const Launch &launch, GlobalMemory &memory) {
  const KernelMetadata &metadata = kernel.metadata;
  if (launch.arguments.size() != metadata.getExplicitBytes())
    return createStringError("the arguments take %zu bytes, but the code "
                             "object's metadata says %u",
                             launch.arguments.size(),
                             metadata.getExplicitBytes());

  // The packet comes first, so that a read past the arguments faults.
  uint64_t bytes = kPacketBytes + alignTo(metadata.kernargBytes, 16);
  Expected<uint64_t> start = memory.allocate(bytes);
  if (!start)
    return start.takeError();
  scope_exit release([&] { memory.release(*start); });

  LaunchState state{memory, executable, kernel};
  state.dispatchPacket = *start;
  state.kernargSegment = *start + kPacketBytes;
  state.implicitArguments =
      state.kernargSegment + alignTo(launch.arguments.size(), 8);
  uint8_t *packet = memory.translate(*start, bytes);
  writePacket(packet, launch, state);
  copy(launch.arguments, packet + kPacketBytes);
  writeImplicitArguments(packet + kPacketBytes, launch, metadata);
  return Scheduler(executable, launch, state).run();
}
