// Stands in for the CUDA and HIP headers, so that clang needs no toolkit to
// compile these kernels for either kind of GPU.

#ifndef __NVCC__
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __launch_bounds__(threads) __attribute__((launch_bounds(threads)))
#define fmaf __builtin_fmaf

struct alignas(16) float4 {
  float x, y, z, w;
};
#endif

#if defined(__AMDGCN__)
struct Index {
  unsigned x, y;
};
#define INDEX(name) (Index{name##_x(), name##_y()})
#define threadIdx INDEX(__builtin_amdgcn_workitem_id)
#define blockIdx INDEX(__builtin_amdgcn_workgroup_id)
#define blockDim INDEX(__builtin_amdgcn_workgroup_size)
#define __syncthreads()                                                        \
  (__builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup"),                      \
   __builtin_amdgcn_s_barrier(),                                               \
   __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup"))
#define LANE __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0))
#define __shfl_xor_sync(mask, value, flip)                                     \
  __builtin_amdgcn_ds_bpermute((LANE ^ (flip)) * 4, value)
#define atomicAdd(pointer, value)                                              \
  __scoped_atomic_fetch_add(pointer, value, __ATOMIC_RELAXED,                  \
                            __MEMORY_SCOPE_DEVICE)
#define FAST_RSQRT __builtin_amdgcn_rsqf
#elif !defined(__NVCC__)
#include <__clang_cuda_builtin_vars.h>
#define __shfl_xor_sync(mask, value, flip)                                     \
  __nvvm_shfl_sync_bfly_i32(mask, value, flip, 31)
#define atomicAdd __nvvm_atom_add_gen_i
#define FAST_RSQRT __nvvm_rsqrt_approx_ftz_f
#else
__device__ inline float FAST_RSQRT(float x) {
  asm("rsqrt.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}
#endif
