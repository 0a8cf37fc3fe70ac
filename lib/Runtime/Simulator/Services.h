//===- Services.h - What simulated code calls -------------------*- C++ -*-===//
//
// The code of a kernel runs on the host, once for each lane, and calls these
// for whatever involves the GPU. Each acts for the lane that is running, and
// does not return if that lane faults.
//
// A `point` is a place in the code, numbered so that a wave whose lanes wait at
// different points continues from the lowest.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_RUNTIME_SIMULATOR_SERVICES_H
#define PTX_RUNTIME_SIMULATOR_SERVICES_H

#include <cstdint>

namespace mlir::ptx::sim {

/// A value that the hardware gives to a lane.
enum Register : uint32_t { // NOLINT(performance-enum-size)
  kWorkItemX,
  kWorkItemY,
  kWorkItemZ,
  kWorkGroupX,
  kWorkGroupY,
  kWorkGroupZ,
  kLane,
  kWaveSize,
  kKernargSegment,
  kImplicitArguments,
  kDispatchPacket,
  kStaticSharedBytes,
  kStackPointer,
  kSteadyCounter,
};

namespace services {

uint64_t readRegister(uint32_t name);

/// Where the host keeps `bytes` bytes at `address` of an LLVM address space.
void *translate(uint32_t space, uint64_t address, uint64_t bytes,
                uint32_t isWrite);

uint32_t allocatePrivate(uint64_t bytes, uint64_t alignment);
void setStackPointer(uint32_t pointer);

void enterCall(uint32_t point);
void leaveCall();
/// The code of the function at `address`, which must have the type `type`.
void *findFunction(uint64_t address, uint64_t type);

/// Waits for the lanes of the wave that are behind this one.
void converge(uint32_t point);
/// The same, ahead of an access that may be part of a wait for another wave.
void poll(uint32_t point);
void barrier(uint32_t point);

/// Converges, and returns the mask of the active lanes whose `value` is not 0.
uint64_t exchange(uint32_t point, uint64_t value);
/// What `lane` gave to the last exchange; 0 if it was not active.
uint64_t readLane(uint32_t lane);
uint32_t getFirstActiveLane();

/// Gives the next element, as the bits of a double, of this lane's part of a
/// row of the left matrix and of a column of the right one.
void giveFactors(uint64_t left, uint64_t right);
/// Multiplies the 16 x 16 product's factors, which the whole wave has given.
/// With `isRepeated`, each 16 lanes hold all of both matrices.
void multiplyMatrices(uint32_t point, uint32_t isRepeated);
/// The bits of this lane's element `index` of that product, a double.
uint64_t getProduct(uint32_t index);

void trap();
void reachUnreachable();

} // namespace services
} // namespace mlir::ptx::sim

#endif // PTX_RUNTIME_SIMULATOR_SERVICES_H
