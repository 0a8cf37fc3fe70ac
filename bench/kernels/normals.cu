// Turns uniform numbers into normal ones, by Box and Muller's method, and
// averages a logistic function of them: nearly all transcendental instructions.
#include "portable.h"

#include "approximate.h"

constexpr int kAngles = 8;

__device__ static float logistic(float x) { return 1 / (1 + fastExp2(-x)); }

extern "C" __global__ void normals(const float *uniform, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float u = uniform[i], sum = 0;
#pragma unroll
  for (int step = 0; step < kAngles; ++step) {
    float radius = __builtin_sqrtf(-1.3862944f * fastLog2(u));
    float angle = 6.2831853f * (u - 0.5f);
    sum += logistic(radius * fastSin(angle)) + logistic(radius * fastCos(angle));
    u = fmaf(u, 0.75f, 0.0625f);
  }
  out[i] = sum / (2 * kAngles);
}
