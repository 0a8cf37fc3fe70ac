// Sums integers: by shuffles in each warp, then in each block, then atomically.
#include "portable.h"

__device__ static int sumOverWarp(int value) {
#pragma unroll
  for (int flip = 16; flip > 0; flip /= 2)
    value += __shfl_xor_sync(~0u, value, flip);
  return value;
}

extern "C" __global__ void reduce(int count, const int *in, int *total) {
  __shared__ int sums[32];
  unsigned warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int sum = sumOverWarp(i < count ? in[i] : 0);
  if (lane == 0)
    sums[warp] = sum;
  __syncthreads();
  if (warp != 0)
    return;
  sum = sumOverWarp(lane < blockDim.x / 32 ? sums[lane] : 0);
  if (lane == 0)
    atomicAdd(total, sum);
}
