// RUN: ptx-opt %s --simt-avoid-null --split-input-file | FileCheck %s

// CHECK-LABEL: @only_accessed
// CHECK-NOT: arith.constant
func.func @only_accessed() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %start = simt.dynamic_shared align 4
  %lane = simt.lane_id
  %a = arith.xori %start, %lane : i32
  simt.store <shared> %a, %lane : i32, i32
  return
}

// -----

// CHECK-LABEL: @stored
// CHECK: %[[START:.*]] = simt.dynamic_shared
// CHECK: %[[SEEN:.*]] = arith.addi %[[START]], %c4096_i32
// CHECK: %[[PLACE:.*]] = arith.addi %[[SEEN]], %c-4096_i32
// CHECK: simt.store <shared> %[[PLACE]], %[[SEEN]]
// CHECK: %[[AGAIN:.*]] = arith.addi %[[SEEN]], %c-4096_i32
// CHECK: simt.to_generic <shared> %[[AGAIN]]
func.func @stored() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %start = simt.dynamic_shared align 4096
  simt.store <shared> %start, %start : i32, i32
  %generic = simt.to_generic <shared> %start : i32
  return
}
