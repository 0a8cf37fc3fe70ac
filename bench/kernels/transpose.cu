// Transposes a square matrix through shared memory, in blocks of 32 x 8 threads.
#include "portable.h"

constexpr int kTile = 32, kRows = 8;

extern "C" __global__ void transpose(int size, const float *in, float *out) {
  __shared__ float tile[kTile][kTile + 1];
  int x = threadIdx.x, y = threadIdx.y;
  int left = blockIdx.x * kTile, top = blockIdx.y * kTile;
#pragma unroll
  for (int i = 0; i < kTile; i += kRows)
    tile[y + i][x] = in[(top + y + i) * size + left + x];
  __syncthreads();
#pragma unroll
  for (int i = 0; i < kTile; i += kRows)
    out[(left + y + i) * size + top + x] = tile[x][y + i];
}
