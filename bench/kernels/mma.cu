// A matrix product with `mma.sync` and `ldmatrix`. `cp.async` fills one buffer
// of shared memory while the other is in use.
#include "portable.h"

#include "tiles.h"

constexpr int kDown = kWarpRows / 16, kAcross = kWarpColumns / 8;

__device__ static unsigned getSharedAddress(const Half *pointer) {
  return (unsigned long)(const __attribute__((address_space(3))) Half *)pointer;
}

__device__ static void loadMatrices(unsigned *to, const Half *row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : "r"(getSharedAddress(row)));
}

__device__ static void multiply(float *c, const unsigned *a, const unsigned *b) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
               "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
               : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]),
                 "r"(b[1]));
}

extern "C" __global__ void __launch_bounds__(kThreads)
    mma(int size, int depth, const Half *a, const Half *b, float *c) {
  __shared__ Slabs buffers[2];
  int lane = threadIdx.x % 32;
  float sums[kDown][kAcross][4] = {};
  auto fetch = [&](int start) {
    copySlabs(buffers[start / kSlab % 2], a, b, depth, start,
              [](Half *to, const Half *from) {
                asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(
                                 getSharedAddress(to)),
                             "l"(from));
              });
  };

  fetch(0);
#pragma unroll 1
  for (int start = 0; start < depth; start += kSlab) {
    asm volatile("cp.async.wait_all;" ::: "memory");
    __syncthreads();
    if (start + kSlab < depth)
      fetch(start + kSlab);
    const Slabs &slabs = buffers[start / kSlab % 2];
    unsigned right[kAcross][4];
#pragma unroll
    for (int j = 0; j < kAcross; ++j)
      loadMatrices(right[j],
                   &slabs.b[getWarpColumn() + 8 * j + lane % 8][lane / 8 * 8]);
#pragma unroll
    for (int k = 0; k < kSlab; k += 16)
#pragma unroll
      for (int i = 0; i < kDown; ++i) {
        unsigned left[4];
        loadMatrices(
            left, &slabs.a[getWarpRow() + 16 * i + lane % 16][k + lane / 16 * 8]);
#pragma unroll
        for (int j = 0; j < kAcross; ++j)
          multiply(sums[i][j], left, &right[j][k / 8]);
      }
  }
  storeSums(sums, c, size);
}
