// RUN: ptx-opt %s --simt-specialize-launch='block-size=16,4 dynamic-shared=64' | FileCheck %s
// RUN: ptx-opt %s --simt-flatten-block --canonicalize --cse | FileCheck %s --check-prefix=FLAT
// RUN: ptx-opt %s --simt-flatten-block --simt-flatten-block --canonicalize --cse \
// RUN:   | FileCheck %s --check-prefix=FLAT
// RUN: not ptx-opt %s --simt-specialize-launch=block-size=256 2>&1 | FileCheck %s --check-prefix=LARGE

// CHECK: block_size = [16, 4, 1]
// CHECK-SAME: dynamic_shared = 64
// CHECK: gpu.thread_id y
// CHECK: arith.constant 16 : index
// CHECK: arith.constant 64 : i32

// FLAT: %[[LINEAR:.*]] = simt.thread_index
// FLAT: %[[WIDTH:.*]] = simt.hidden_argument <block_size_x>
// FLAT: %[[ROW:.*]] = arith.divui %[[LINEAR]], %[[WIDTH]]
// FLAT: %[[HEIGHT:.*]] = simt.hidden_argument <block_size_y>
// FLAT: arith.remui %[[ROW]], %[[HEIGHT]]

// LARGE: error: kernel 'k' allows at most 128 threads in a block, not 256
func.func @k() attributes {simt.kernel = #simt.kernel<parameters = [], max_threads = 128>} {
  %y = gpu.thread_id y
  %width = gpu.block_dim x
  %size = simt.hidden_argument <dynamic_shared_size> : i32
  %0 = arith.index_castui %y : index to i32
  %1 = arith.index_castui %width : index to i32
  simt.store <shared> %0, %1 : i32, i32
  simt.store <shared> %0, %size : i32, i32
  return
}
