// Each warp computes the running sums of its 64-bit numbers, in inline PTX.

#include <__clang_cuda_builtin_vars.h>

extern "C" __attribute__((global)) void prefix_sum(unsigned long long *data) {
  unsigned low = data[threadIdx.x], high = data[threadIdx.x] >> 32;
  for (int distance = 1; distance < 32; distance *= 2)
    asm volatile("{ .reg .pred p; .reg .u32 low, high;\n"
                 "shfl.sync.up.b32 low|p, %0, %2, 0, -1;\n"
                 "shfl.sync.up.b32 high, %1, %2, 0, -1;\n"
                 "@p add.cc.u32 %0, %0, low;\n"
                 "@p addc.u32 %1, %1, high; }"
                 : "+r"(low), "+r"(high)
                 : "r"(distance));
  data[threadIdx.x] = static_cast<unsigned long long>(high) << 32 | low;
}
