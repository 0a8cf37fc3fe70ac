//===- device.h - What main.c needs of Vulkan or OpenCL -----------*- C -*-===//
//
// The program is short-lived, so nothing is freed, and any failure ends it.
//
//===----------------------------------------------------------------------===//

#ifndef EXAMPLES_HOSTS_DEVICE_H
#define EXAMPLES_HOSTS_DEVICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Memory that the host may touch before and after `launch`.
typedef struct {
  uint8_t *bytes;
  uint64_t address;
} Buffer;

/// A part of the argument block; or local memory, if `value` is null.
typedef struct {
  const void *value;
  size_t size;
} Argument;

typedef struct {
  uint32_t *spirv;
  size_t spirvBytes;
  const char *kernel;
  uint32_t blocks;
  uint32_t threadsPerBlock;
  uint32_t sharedBytes;
  /// Zero if any will do.
  uint32_t subgroupSize;
  /// The arguments as one block, for Vulkan, and one by one, for OpenCL.
  uint8_t *block;
  size_t blockBytes;
  Argument *arguments;
  size_t numArguments;
} Launch;

void openDevice(void);
/// Whether the device meets each kind of requirement in the ABI.
bool hasFeature(const char *name);
bool hasBehavior(const char *name);
bool hasSubgroupSize(uint32_t size);
bool fusesFma(uint32_t width);
/// Whether the block, its shared memory and the arguments are within limits.
bool fitsDevice(const Launch *request);

/// Any alignment will do.
Buffer allocateBytes(size_t size);
/// Returns once the kernel has ended.
void launch(const Launch *request);

_Noreturn void fail(const char *format, ...);

#endif // EXAMPLES_HOSTS_DEVICE_H
