// Steps a linear congruential generator of 256 bits, with carry chains.
#include "portable.h"

constexpr int kLimbs = 8, kSteps = 32;

__constant__ unsigned multiplier[kLimbs];

#define CHAIN(instruction, sum, a, b)                                          \
  asm volatile(instruction " %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b))

extern "C" __global__ void bignum(unsigned count, unsigned *state) {
  unsigned thread = blockIdx.x * blockDim.x + threadIdx.x, x[kLimbs];
#pragma unroll
  for (int i = 0; i < kLimbs; ++i)
    x[i] = state[i * count + thread];
#pragma unroll 1
  for (int step = 0; step < kSteps; ++step) {
    unsigned next[kLimbs] = {2 * thread + 1};
#pragma unroll
    for (int i = 0; i < kLimbs; ++i) {
      CHAIN("mad.lo.cc.u32", next[i], x[i], multiplier[0]);
#pragma unroll
      for (int j = 1; i + j < kLimbs; ++j)
        CHAIN("madc.lo.cc.u32", next[i + j], x[i], multiplier[j]);
      if (i + 1 < kLimbs)
        CHAIN("mad.hi.cc.u32", next[i + 1], x[i], multiplier[0]);
#pragma unroll
      for (int j = 1; i + j + 1 < kLimbs; ++j)
        CHAIN("madc.hi.cc.u32", next[i + j + 1], x[i], multiplier[j]);
    }
#pragma unroll
    for (int i = 0; i < kLimbs; ++i)
      x[i] = next[i];
  }
#pragma unroll
  for (int i = 0; i < kLimbs; ++i)
    state[i * count + thread] = x[i];
}
