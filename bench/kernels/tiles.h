// What the tensor-core products share. Each computes c = a * transpose(b), for
// f16 matrices of `size` rows and `depth` columns. A block of four warps makes
// a 128 x 64 tile of c, and each warp 64 x 32 of that.

constexpr int kThreads = 128, kRows = 128, kColumns = 64, kSlab = 32;
constexpr int kWarpRows = 64, kWarpColumns = 32;
// The padding spreads the rows over the banks of shared memory.
constexpr int kPitch = kSlab + 8;

using Half = unsigned short;

struct alignas(16) Slabs {
  Half a[kRows][kPitch], b[kColumns][kPitch];
};

// Calls `copy(to, from)` for this thread's share of the 16-byte pieces.
template <typename Copy>
__device__ void copySlabs(Slabs &slabs, const Half *a, const Half *b, int depth,
                          int start, Copy copy) {
  int first = threadIdx.x / 4, k = threadIdx.x % 4 * 8;
#pragma unroll
  for (int i = 0; i < kRows; i += kThreads / 4)
    copy(&slabs.a[first + i][k],
         &a[(blockIdx.y * kRows + first + i) * depth + start + k]);
#pragma unroll
  for (int i = 0; i < kColumns; i += kThreads / 4)
    copy(&slabs.b[first + i][k],
         &b[(blockIdx.x * kColumns + first + i) * depth + start + k]);
}

__device__ inline int getWarpRow() { return threadIdx.x / 64 * kWarpRows; }

__device__ inline int getWarpColumn() {
  return threadIdx.x / 32 % 2 * kWarpColumns;
}

__device__ inline float *getWarpTile(float *c, int size) {
  return c + (blockIdx.y * kRows + getWarpRow()) * size +
         blockIdx.x * kColumns + getWarpColumn();
}

// Stores the sums of a warp's `mma.sync`s, each of 16 rows and 8 columns.
template <int kDown, int kAcross>
__device__ void storeSums(const float (&sums)[kDown][kAcross][4], float *c,
                          int size) {
  int lane = threadIdx.x % 32;
  c = getWarpTile(c, size) + lane / 4 * size + lane % 4 * 2;
#pragma unroll
  for (int i = 0; i < kDown; ++i)
#pragma unroll
    for (int j = 0; j < kAcross; ++j)
#pragma unroll
      for (int e = 0; e < 4; ++e)
        c[(16 * i + e / 2 * 8) * size + 8 * j + e % 2] = sums[i][j][e];
}
