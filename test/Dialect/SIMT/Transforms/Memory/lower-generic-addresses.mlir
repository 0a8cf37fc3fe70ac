// RUN: ptx-opt %s --simt-lower-generic-addresses | FileCheck %s

// CHECK-LABEL: @only_global
// CHECK-NOT: cf.cond_br
// CHECK: simt.store <global>
func.func @only_global() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %lane = simt.lane_id
  %p = simt.load <shared> %lane : i32 -> i64
  simt.store <generic> %p, %lane : i64, i32
  return
}

// CHECK-LABEL: @shared_or_global
// CHECK: cf.cond_br %{{.*}}, ^[[SHARED:.*]], ^[[GLOBAL:.*]]
// CHECK: ^[[SHARED]]:
// CHECK: simt.load <shared>
// CHECK: ^[[GLOBAL]]:
// CHECK-NEXT: simt.load <global>
// CHECK-NOT: <local>
func.func @shared_or_global() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %lane = simt.lane_id
  %shared = simt.to_generic <shared> %lane : i32
  %global = simt.hidden_argument <module_data> : i64
  %c = arith.trunci %lane : i32 to i1
  %p = arith.select %c, %shared, %global : i64
  %v = simt.load <generic> %p : i64 -> f32
  simt.store <global> %global, %v : i64, f32
  return
}

// CHECK-LABEL: @local_or_global
// CHECK: simt.store <local>
// CHECK: simt.store <global>
func.func @local_or_global() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %lane = simt.lane_id
  %local = simt.to_generic <local> %lane : i32
  simt.store <generic> %local, %lane : i64, i32
  return
}
