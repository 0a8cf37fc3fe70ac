// A matrix product with `wmma`, from one buffer of shared memory.
#include "portable.h"

#include "tiles.h"

constexpr int kDown = kWarpRows / 16, kAcross = kWarpColumns / 16;
// The layouts, as clang's builtins number them.
constexpr int kRowMajor = 0, kColumnMajor = 1, kRowTimesColumn = 1;

extern "C" __global__ void __launch_bounds__(kThreads)
    wmma(int size, int depth, const Half *a, const Half *b, float *c) {
  __shared__ Slabs slabs;
  float sums[kDown][kAcross][8] = {};

#pragma unroll 1
  for (int start = 0; start < depth; start += kSlab) {
    copySlabs(slabs, a, b, depth, start, [](Half *to, const Half *from) {
      *(float4 *)to = *(const float4 *)from;
    });
    __syncthreads();
#pragma unroll
    for (int k = 0; k < kSlab; k += 16) {
      int left[kDown][8], right[kAcross][8];
#pragma unroll
      for (int i = 0; i < kDown; ++i)
        __hmma_m16n16k16_ld_a(left[i], (int *)&slabs.a[getWarpRow() + 16 * i][k],
                              kPitch, kRowMajor);
#pragma unroll
      for (int j = 0; j < kAcross; ++j)
        __hmma_m16n16k16_ld_b(right[j],
                              (int *)&slabs.b[getWarpColumn() + 16 * j][k],
                              kPitch, kColumnMajor);
#pragma unroll
      for (int i = 0; i < kDown; ++i)
#pragma unroll
        for (int j = 0; j < kAcross; ++j)
          __hmma_m16n16k16_mma_f32f32(sums[i][j], left[i], right[j], sums[i][j],
                                      kRowTimesColumn, /*saturate=*/0);
    }
    __syncthreads();
  }

  c = getWarpTile(c, size);
#pragma unroll
  for (int i = 0; i < kDown; ++i)
#pragma unroll
    for (int j = 0; j < kAcross; ++j)
      __hmma_m16n16k16_st_c_f32(&c[16 * (i * size + j)], sums[i][j], size,
                                kRowMajor);
}
