// Counts bytes with atomics, first in shared memory. A block has 256 threads.
#include "portable.h"

extern "C" __global__ void histogram(int count, const unsigned *words,
                                     int *totals) {
  __shared__ int bins[256];
  bins[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count;
       i += gridDim.x * blockDim.x) {
    unsigned word = words[i];
#pragma unroll
    for (int shift = 0; shift < 32; shift += 8)
      atomicAdd(&bins[word >> shift & 255], 1);
  }
  __syncthreads();
  atomicAdd(&totals[threadIdx.x], bins[threadIdx.x]);
}
