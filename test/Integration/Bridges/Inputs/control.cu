// Statements that end a thread, share a scope, or need the whole warp.

#include <__clang_cuda_builtin_vars.h>

extern "C" __attribute__((global)) void control(unsigned *out) {
  unsigned i = threadIdx.x, ones = 0x3c003c00;
  float sums[4] = {};
  asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 "
               "{%0, %1, %2, %3}, {%4, %4}, {%4}, {%0, %1, %2, %3};"
               : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
               : "r"(ones));
  out[i] = sums[i % 4];
  asm volatile("{ .reg .pred leaves; setp.eq.u32 leaves, %0, 1;"
               :
               : "r"(i)
               : "memory");
  asm volatile("@leaves ret; }" : : : "memory");
  if (i == 2)
    asm volatile("exit;" : : : "memory");
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %0, 32; @p trap; }" : : "r"(i));
  out[i] += i;
}
