// The acceleration of each body under the gravity of all. `w` is the mass.
#include "portable.h"

constexpr int kTile = 64;

extern "C" __global__ void nbody(int count, float softening,
                                 const float4 *bodies, float4 *out) {
  __shared__ float4 tile[kTile];
  int index = blockIdx.x * kTile + threadIdx.x;
  float4 own = bodies[index], pull = {};
#pragma unroll 1
  for (int start = 0; start < count; start += kTile) {
    tile[threadIdx.x] = bodies[start + threadIdx.x];
    __syncthreads();
#pragma unroll 8
    for (int i = 0; i < kTile; ++i) {
      float4 other = tile[i];
      float x = other.x - own.x, y = other.y - own.y, z = other.z - own.z;
      float near = FAST_RSQRT(fmaf(x, x, fmaf(y, y, fmaf(z, z, softening))));
      float scale = other.w * near * near * near;
      pull = {fmaf(x, scale, pull.x), fmaf(y, scale, pull.y),
              fmaf(z, scale, pull.z), 0};
    }
    __syncthreads();
  }
  out[index] = pull;
}
