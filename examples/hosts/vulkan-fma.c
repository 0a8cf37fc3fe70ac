//===- vulkan-fma.c - Whether a Vulkan device fuses fma -------------------===//
//
// Vulkan lets `Fma` round twice, and cannot be asked whether it does. So this
// runs a kernel that finds the rounding error of a square, which only a fused
// `Fma` can see.
//
//===----------------------------------------------------------------------===//

#include "device.h"

/// One SPIR-V instruction.
#define OP(opcode, ...)                                                        \
  ((1 + sizeof((uint32_t[]){__VA_ARGS__}) / 4) << 16 | (opcode)), __VA_ARGS__

bool fusesFma(uint32_t width) {
  enum {
    kGLSL = 1,
    kMain,
    kVoid,
    kFunction,
    kWord,
    kFloat,
    kPointer,
    kBlock,
    kBlockPointer,
    kArguments,
    kEntry,
    kLoaded,
    kAddress,
    kRoot,
    kFactor,
    kSquare,
    kNegated,
    kError,
    kResult,
    kBound
  };
  enum { kPushConstant = 9, kPhysicalStorage = 5349, kNoContraction = 42 };
  // The capability is Float16, Float64, or Shader once more.
  uint32_t floats = width == 16 ? 9 : width == 64 ? 10 : 1;
  // clang-format off
  uint32_t spirv[] = {
      0x07230203, 0x10500, 0, kBound, 0,
      OP(17, 1), OP(17, floats), OP(17, 5347),          // Capability
      OP(11, kGLSL, 0x4c534c47, 0x6474732e, 0x3035342e, 0), // "GLSL.std.450"
      OP(14, 5348, 1),                                  // MemoryModel
      OP(15, 5, kMain, 'k', kArguments),                // EntryPoint
      OP(16, kMain, 17, 1, 1, 1),                       // LocalSize
      OP(71, kBlock, 2),                                // Decorate Block
      OP(72, kBlock, 0, 35, 0), OP(72, kBlock, 1, 35, 8), // Offset
      OP(71, kSquare, kNoContraction), OP(71, kError, kNoContraction),
      OP(19, kVoid), OP(33, kFunction, kVoid),          // Types
      OP(21, kWord, 32, 0), OP(22, kFloat, width),
      OP(32, kPointer, kPhysicalStorage, kWord),
      OP(30, kBlock, kPointer, kWord),
      OP(32, kBlockPointer, kPushConstant, kBlock),
      OP(59, kBlockPointer, kArguments, kPushConstant), // Variable
      OP(54, kVoid, kMain, 0, kFunction), OP(248, kEntry),
      OP(61, kBlock, kLoaded, kArguments),              // Load
      OP(81, kPointer, kAddress, kLoaded, 0),           // CompositeExtract
      OP(81, kWord, kRoot, kLoaded, 1),
      OP(112, kFloat, kFactor, kRoot),                  // ConvertUToF
      OP(133, kFloat, kSquare, kFactor, kFactor),       // FMul
      OP(127, kFloat, kNegated, kSquare),               // FNegate
      OP(12, kFloat, kError, kGLSL, 50, kFactor, kFactor, kNegated), // Fma
      OP(109, kWord, kResult, kError),                  // ConvertFToU
      OP(62, kAddress, kResult, 2, 4),                  // Store, aligned to 4
      1 << 16 | 253, 1 << 16 | 56};                     // Return, FunctionEnd
  // clang-format on

  // The square of 2^n + 1 has too many bits, and loses its last one.
  uint32_t exponent = width == 16 ? 6 : width == 64 ? 27 : 12;
  Buffer result = allocateBytes(sizeof(uint32_t));
  uint64_t arguments[] = {result.address, (1 << exponent) + 1};
  launch(&(Launch){.spirv = spirv,
                   .spirvBytes = sizeof(spirv),
                   .kernel = "k",
                   .blocks = 1,
                   .threadsPerBlock = 1,
                   .block = (uint8_t *)arguments,
                   .blockBytes = sizeof(arguments)});
  return *(uint32_t *)result.bytes == 1;
}
