// Each kernel computes things in inline PTX or by NVVM's intrinsics, and again
// in plain C++. It sets a bit of its word for each comparison that holds in
// every thread.

#include <__clang_cuda_builtin_vars.h>

#define KERNEL extern "C" __attribute__((global)) void
#define DEVICE __attribute__((device))
#define INLINE static DEVICE __attribute__((always_inline))
#define SHARED __attribute__((shared))

using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;
using u128 = unsigned __int128;

struct Checks {
  u32 passed = 0, count = 0;
  DEVICE void operator()(bool holds) { passed |= u32(holds) << count++; }
  DEVICE void report(u32 *word) {
    __atomic_fetch_and(word, passed, __ATOMIC_RELAXED);
  }
};

INLINE u32 scramble(u32 seed) { return (threadIdx.x * 7 + seed) * 0x9e3779b9; }

INLINE u32 addCC(u32 a, u32 b) {
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}
INLINE u32 addcCC(u32 a, u32 b) {
  asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}

KERNEL carries(u32 *out) {
  Checks check;
  u64 a = u64(scramble(1)) << 32 | scramble(2);
  u64 b = u64(scramble(3)) << 32 | scramble(4);
  u64 low, high;
  asm("mad.lo.cc.u64 %0, %2, %3, %2; madc.hi.u64 %1, %2, %3, 0;"
      : "=&l"(low), "=l"(high)
      : "l"(a), "l"(b));
  check((u128(high) << 64 | low) == u128(a) * b + a);
  asm("sub.cc.u64 %0, %2, %3;\n\tsubc.u64 %1, 0, 0;"
      : "=&l"(low), "=l"(high)
      : "l"(a), "l"(b));
  check(low == a - b && high == -u64(a < b));

  u32 first = addCC(a, b), second = addcCC(a >> 32, b >> 32);
  u32 third = addcCC(0, 0);
  check((u128(third) << 64 | u64(second) << 32 | first) == u128(a) + b);

  // The flag goes round a loop whose length only the launch knows.
  u32 words[5], sum = addCC(~0u, threadIdx.x & 1);
  for (u32 i = 0; i < blockDim.x / 16; ++i)
    words[i] = addcCC(~0u, 0);
  check(words[threadIdx.x & 3] == sum);
  check.report(out);
}

KERNEL operands(u32 *out) {
  Checks check;
  u32 a = scramble(5), b = scramble(6), c = scramble(7), r;
  asm("lop3.b32 %0, %1, %2, %3, %4;"
      : "=r"(r)
      : "r"(a), "r"(b), "r"(c), "n"((0xf0 & 0xcc) ^ 0xaa));
  check(r == ((a & b) ^ c));
  asm("add.s32 %0, %1, %n2; add.s32 %0, %0, %c3;"
      : "=r"(r)
      : "r"(a), "n"(5), "i"(-2));
  check(r == a - 7);
  u16 half;
  asm("shr.u16 %0, %1, 3;" : "=h"(half) : "h"(u16(a)));
  check(half == u16(a) >> 3);
  signed char byte;
  asm("neg.s16 %0, %1;" : "=c"(byte) : "c"(static_cast<signed char>(b)));
  check(byte == static_cast<signed char>(-b));
  float single = threadIdx.x;
  double wide;
  asm("fma.rn.f32 %0, %0, %0, %2; cvt.f64.f32 %1, %0;"
      : "+f"(single), "=d"(wide)
      : "f"(0.5f));
  check(wide == threadIdx.x * threadIdx.x + 0.5 && single == wide);
  u128 both;
  asm("mov.b128 %0, {%1, %2};" : "=q"(both) : "l"(u64(a)), "l"(u64(b)));
  check(both == (u128(b) << 64 | a));
  asm("ld.u32 %0, %1;" : "=r"(r) : "m"(c));
  check(r == scramble(7));
  asm("st.u32 %0, %1;" : "=m"(c) : "r"(a));
  check(c == a);
  r = a;
  asm volatile("// Only the optimiser is hindered." : "+r"(r) : : "memory");
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(b));
  check(r == a && b == threadIdx.x % 32);
  check.report(out);
}

INLINE u32 countSteps(u32 n) {
  u32 steps;
  asm("{\n .reg .pred p;\n .reg .u32 n;\n mov.u32 n, %1;\n mov.u32 %0, 0;\n"
      "again:\n setp.eq.u32 p, n, 0;\n @p bra done;\n shr.u32 n, n, 1;\n"
      " add.u32 %0, %0, 1;\n bra again;\n"
      "done:\n}"
      : "=&r"(steps)
      : "r"(n));
  return steps;
}

KERNEL blocks(u32 *out) {
  Checks check;
  u32 n = threadIdx.x + 1, r = 1;
  check(countSteps(n) == 32 - __builtin_clz(n));
  check(countSteps(n * 8) == 35 - __builtin_clz(n));
  // A register outlives the statement that declares it.
  asm volatile(".reg .pred odd;");
  asm volatile("setp.ne.u32 odd, %0, 0;" : : "r"(n & 1));
  asm volatile("@odd bra skip%=; mov.u32 %0, 0; skip%=:" : "+r"(r));
  check(r == (n & 1));
  asm volatile("{ .local .u32 cell; st.local.u32 [cell], %1;"
               "  ld.u32 %0, [cell]; }"
               : "=r"(r)
               : "r"(n));
  check(r == n);
  check.report(out);
}

KERNEL warps(u32 *out) {
  Checks check;
  u32 i = threadIdx.x, r;
  asm volatile("shfl.sync.bfly.b32 %0, %1, 5, 31, -1;" : "=r"(r) : "r"(i));
  check(r == (i ^ 5));
  check(__nvvm_shfl_sync_idx_f32(~0u, i, 2, 31) == (i & 32) + 2);
  check(__nvvm_vote_ballot_sync(~0u, i & 1) == 0xaaaaaaaa);
  check(__nvvm_redux_sync_add(i % 32, ~0u) == 496);
  check(__nvvm_read_ptx_sreg_lanemask_lt() == (1u << i % 32) - 1);
  check(__nvvm_bar0_popc(i < 5) == 5);
  check(__nvvm_mulhi_ui(scramble(1), i) == u64(scramble(1)) * i >> 32);
  check(__nvvm_f2i_rm(__nvvm_add_rz_f(i, -0.5f)) == int(i) - 1);
  // One warp alone waits at a barrier, which must be emulated.
  if (i < 32)
    asm volatile("bar.sync 1, 32;");
  check.report(out);
}

struct Record {
  char tag;
  u32 values[3];
  double weight;
};
__attribute__((constant)) u32 primes[4] = {2, 3, 5, 7};
DEVICE Record stored = {'x', {4, 5, 6}, 1.5};
DEVICE u32 *middle = &stored.values[1];
extern "C" SHARED u32 dynamic[];

DEVICE __attribute__((noinline)) Record bump(Record record, u32 i) {
  record.values[i % 3] += 10;
  return record;
}
DEVICE u32 twice(u32 x) { return 2 * x; }
DEVICE u32 thrice(u32 x) { return 3 * x; }
DEVICE u32 (*multiples[2])(u32) = {twice, thrice};

KERNEL __attribute__((launch_bounds(64)))
memory(u32 *out, Record record, bool flag) {
  Checks check;
  SHARED u32 tile[64];
  SHARED volatile u32 ready;
  u32 i = threadIdx.x, r, address;
  asm volatile("{ .reg .u64 a; cvta.to.shared.u64 a, %1; cvt.u32.u64 %0, a; }"
               : "=r"(address)
               : "l"(&tile[i]));
  asm volatile("st.shared.u32 [%0], %1;" : : "r"(address), "r"(i) : "memory");
  dynamic[i] = 2 * i;
  ready = 0;
  __syncthreads();
  asm volatile("ld.u32 %0, [%1];" : "=r"(r) : "l"(&tile[63 - i]) : "memory");
  check(r == 63 - i && tile[i ^ 33] == (i ^ 33));
  asm volatile("ld.shared.u32 %0, [dynamic + 12];" : "=r"(r) : : "memory");
  check(r == 6);
  asm("{ .reg .u64 a; cvta.to.const.u64 a, %1; ld.const.u32 %0, [a]; }"
      : "=r"(r)
      : "l"(&primes[2]));
  check(r == 5 && primes[i % 2] == 2 + i % 2);
  check(*middle == 5 && stored.tag == 'x' && stored.weight == 1.5);
  check(bump(record, i).values[i % 3] == 11 + i % 3);
  check(record.values[i % 3] == 1 + i % 3 && record.weight == 2 && flag);
  check(multiples[i % 2](i) == (2 + i % 2) * i);
  // The first warp waits for the second, which shares its wave on some chips.
  if (i == 32)
    ready = 1;
  while (i < 32 && !ready) {
  }
  u32 expected = i;
  check(__atomic_compare_exchange_n(&dynamic[i], &expected, 0, false,
                                    __ATOMIC_SEQ_CST,
                                    __ATOMIC_SEQ_CST) == (i == 0));
  check.report(out);
}
