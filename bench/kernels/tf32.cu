// A matrix product of tf32 with `mma.sync`. A number takes the room of two halves
// in the slabs, and `depth` counts halves.
#include "portable.h"

#include "tiles.h"

constexpr int kDown = kWarpRows / 16, kAcross = kWarpColumns / 8;

__device__ static unsigned getWord(const Half *row, int k) {
  return *(const unsigned *)&row[k + threadIdx.x % 4 * 2];
}

extern "C" __global__ void __launch_bounds__(kThreads)
    tf32(int size, int depth, const Half *a, const Half *b, float *c) {
  __shared__ Slabs slabs;
  int line = threadIdx.x % 32 / 4;
  float sums[kDown][kAcross][4] = {};
#pragma unroll 1
  for (int start = 0; start < depth; start += kSlab) {
    __syncthreads();
    copySlabs(slabs, a, b, depth, start, [](Half *to, const Half *from) {
      *(float4 *)to = *(const float4 *)from;
    });
    __syncthreads();
#pragma unroll
    for (int k = 0; k < kSlab; k += 16) {
      unsigned left[kDown][4], right[kAcross][2];
#pragma unroll
      for (int e = 0; e < 4 * kDown; ++e)
        left[e / 4][e % 4] =
            getWord(slabs.a[getWarpRow() + e / 4 * 16 + e % 2 * 8 + line],
                    k + e / 2 % 2 * 8);
#pragma unroll
      for (int e = 0; e < 2 * kAcross; ++e)
        right[e / 2][e % 2] = getWord(
            slabs.b[getWarpColumn() + e / 2 * 8 + line], k + e % 2 * 8);
#pragma unroll
      for (int tile = 0; tile < kDown * kAcross; ++tile) {
        const unsigned *x = left[tile / kAcross], *y = right[tile % kAcross];
        float *sum = sums[tile / kAcross][tile % kAcross];
        asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
                     "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
                     : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
                     : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(y[0]),
                       "r"(y[1]));
      }
    }
  }
  storeSums(sums, c, size);
}
