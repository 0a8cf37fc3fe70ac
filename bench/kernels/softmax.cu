// The softmax of rows of 1,024 numbers: a block of 256 threads for each.
#include "portable.h"

#include "approximate.h"

constexpr int kWarps = 8;

template <typename Combine>
__device__ static float reduceOverBlock(float value, float *partial,
                                        Combine combine) {
#pragma unroll
  for (int flip = 16; flip > 0; flip /= 2)
    value = combine(value, __nvvm_shfl_sync_bfly_f32(~0u, value, flip, 31));
  if (threadIdx.x % 32 == 0)
    partial[threadIdx.x / 32] = value;
  __syncthreads();
  value = partial[0];
#pragma unroll
  for (int warp = 1; warp < kWarps; ++warp)
    value = combine(value, partial[warp]);
  return value;
}

extern "C" __global__ void softmax(const float4 *in, float4 *out) {
  __shared__ float maxima[kWarps], sums[kWarps];
  auto max = [](float a, float b) { return __builtin_fmaxf(a, b); };
  auto add = [](float a, float b) { return a + b; };
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float4 v = in[i];
  float top = reduceOverBlock(max(max(v.x, v.y), max(v.z, v.w)), maxima, max);
  auto weigh = [&](float x) { return fastExp2((x - top) * 1.442695f); };
  v = {weigh(v.x), weigh(v.y), weigh(v.z), weigh(v.w)};
  float scale = 1 / reduceOverBlock(v.x + v.y + v.z + v.w, sums, add);
  out[i] = {v.x * scale, v.y * scale, v.z * scale, v.w * scale};
}
