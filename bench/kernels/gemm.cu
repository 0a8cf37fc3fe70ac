// c = transpose(a) * b, for a and b of `depth` rows and `size` columns. A block
// makes a 128 x 128 tile, and each thread keeps 8 x 8 of it in registers.
#include "portable.h"

constexpr int kTile = 128, kSlab = 8, kPatch = 8;

extern "C" __global__ void __launch_bounds__(256)
    gemm(int size, int depth, const float *__restrict__ a,
         const float *__restrict__ b, float *__restrict__ c) {
  alignas(16) __shared__ float left[kSlab][kTile];
  alignas(16) __shared__ float right[kSlab][kTile];
  int row = threadIdx.x / 16 * kPatch, column = threadIdx.x % 16 * kPatch;
  int copyRow = threadIdx.x / 32, copyColumn = threadIdx.x % 32 * 4;
  float patch[kPatch][kPatch] = {};

#pragma unroll 1
  for (int slab = 0; slab < depth; slab += kSlab) {
    int source = (slab + copyRow) * size + copyColumn;
    *(float4 *)&left[copyRow][copyColumn] =
        *(const float4 *)&a[source + blockIdx.y * kTile];
    *(float4 *)&right[copyRow][copyColumn] =
        *(const float4 *)&b[source + blockIdx.x * kTile];
    __syncthreads();
#pragma unroll
    for (int k = 0; k < kSlab; ++k)
#pragma unroll
      for (int i = 0; i < kPatch; ++i)
#pragma unroll
        for (int j = 0; j < kPatch; ++j)
          patch[i][j] =
              fmaf(left[k][row + i], right[k][column + j], patch[i][j]);
    __syncthreads();
  }

  c += (blockIdx.y * kTile + row) * size + blockIdx.x * kTile + column;
#pragma unroll
  for (int i = 0; i < kPatch; ++i)
#pragma unroll
    for (int j = 0; j < kPatch; j += 4)
      *(float4 *)&c[i * size + j] = {patch[i][j], patch[i][j + 1],
                                     patch[i][j + 2], patch[i][j + 3]};
}
