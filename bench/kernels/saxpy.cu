// y = a * x + y, four elements to a thread.
#include "portable.h"

extern "C" __global__ void saxpy(int count, float a, const float4 *x,
                                 float4 *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count)
    return;
  float4 u = x[i], v = y[i];
  y[i] = {fmaf(a, u.x, v.x), fmaf(a, u.y, v.y), fmaf(a, u.z, v.z),
          fmaf(a, u.w, v.w)};
}
