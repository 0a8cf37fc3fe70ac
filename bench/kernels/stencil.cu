// One step of the heat equation on a square, whose edge stays as it is.
#include "portable.h"

extern "C" __global__ void stencil(int size, const float *__restrict__ in,
                                   float *__restrict__ out) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int i = y * size + x;
  float value = in[i];
  if (x > 0 && y > 0 && x < size - 1 && y < size - 1)
    value = 0.5f * value +
            0.125f * (in[i - 1] + in[i + 1] + in[i - size] + in[i + size]);
  out[i] = value;
}
