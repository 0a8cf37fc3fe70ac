// Rotates pairs of bf16 by a series of angles. Before sm_90, a product is an fma
// with an addend of -0, and a difference one with a factor of -1.
#include "portable.h"

constexpr int kAngles = 16;
constexpr unsigned kMinusZeros = 0x80008000, kMinusOnes = 0xbf80bf80;

__device__ static unsigned fmaPairs(unsigned a, unsigned b, unsigned c) {
  asm("fma.rn.bf16x2 %0, %0, %1, %2;" : "+r"(a) : "r"(b), "r"(c));
  return a;
}

extern "C" __global__ void rotary(unsigned count, const unsigned *angles,
                                  const unsigned *in, unsigned *out) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned x = in[i], y = in[count + i];
#pragma unroll 4
  for (int angle = 0; angle < kAngles; ++angle) {
    unsigned cosine = angles[2 * angle], sine = angles[2 * angle + 1];
    unsigned turned = fmaPairs(fmaPairs(y, sine, kMinusZeros), kMinusOnes,
                               fmaPairs(x, cosine, kMinusZeros));
    y = fmaPairs(x, sine, fmaPairs(y, cosine, kMinusZeros));
    x = turned;
  }
  out[i] = x;
  out[count + i] = y;
}
