// Escape times in double precision: a loop that lanes leave at different times.
// Each fma is spelt out, since one rounding can change a count.
#include "portable.h"

extern "C" __global__ void mandelbrot(int size, int limit, int *steps) {
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  double pitch = 2.5 / size;
  double re = __builtin_fma(column, pitch, -2.0);
  double im = __builtin_fma(row, pitch, -1.25);
  double x = 0, y = 0;
  int step = 0;
  for (; step < limit && __builtin_fma(x, x, y * y) < 4; ++step) {
    double next = __builtin_fma(x, x, __builtin_fma(-y, y, re));
    y = __builtin_fma(x + x, y, im);
    x = next;
  }
  steps[row * size + column] = step;
}
