// One block of the ChaCha20 key stream for each thread.
#include "portable.h"

__constant__ unsigned initialState[16];

__device__ static void mix(unsigned &sum, unsigned term, unsigned &target,
                           int turn) {
  sum += term;
  target ^= sum;
  target = target << turn | target >> (32 - turn);
}

__device__ static void quarterRound(unsigned &a, unsigned &b, unsigned &c,
                                    unsigned &d) {
  mix(a, b, d, 16);
  mix(c, d, b, 12);
  mix(a, b, d, 8);
  mix(c, d, b, 7);
}

extern "C" __global__ void chacha(unsigned count, unsigned *out) {
  unsigned counter = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned start[16], x[16];
#pragma unroll
  for (int i = 0; i < 16; ++i)
    x[i] = start[i] = i == 12 ? counter : initialState[i];
#pragma unroll
  for (int round = 0; round < 20; round += 2) {
#pragma unroll
    for (int i = 0; i < 4; ++i)
      quarterRound(x[i], x[4 + i], x[8 + i], x[12 + i]);
#pragma unroll
    for (int i = 0; i < 4; ++i)
      quarterRound(x[i], x[4 + (i + 1) % 4], x[8 + (i + 2) % 4],
                   x[12 + (i + 3) % 4]);
  }
#pragma unroll
  for (int i = 0; i < 16; ++i)
    out[i * count + counter] = x[i] + start[i];
}
