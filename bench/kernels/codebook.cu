// Products of a vector of bytes with columns of 3-bit codes, which `prmt` looks
// up in a table of eight bytes.
#include "portable.h"

constexpr int kWords = 64;

__device__ static unsigned permute(unsigned low, unsigned high, unsigned by) {
  asm("prmt.b32 %0, %1, %2, %0;" : "+r"(by) : "r"(low), "r"(high));
  return by;
}

__device__ static int addProducts(int sum, unsigned a, unsigned b) {
  asm("dp4a.s32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
  return sum;
}

extern "C" __global__ void codebook(unsigned columns, const unsigned *vector,
                                    const unsigned *codes, int *out) {
  unsigned column = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned low = vector[2 * kWords], high = vector[2 * kWords + 1];
  int sum = 0;
#pragma unroll 8
  for (int i = 0; i < kWords; ++i) {
    unsigned word = codes[i * columns + column] & 0x77777777;
    unsigned first = permute(low, high, word);
    unsigned second = permute(low, high, word >> 16);
    sum = addProducts(sum, permute(first, second, 0x6420), vector[2 * i]);
    sum = addProducts(sum, permute(first, second, 0x7531), vector[2 * i + 1]);
  }
  out[column] = sum;
}
