// RUN: ptx-opt %s --simt-set-target=fields=aliased_shared=false --simt-make-accesses-atomic | FileCheck %s

// CHECK-LABEL: @scoped
// CHECK: %[[WORD:.*]] = arith.andi %arg0, %c-4_i64
// CHECK: simt.load <global> %[[WORD]] relaxed <device> : i64 -> i32
// CHECK: simt.atomic_update <global> %arg0 <system> : i64 -> i16
// CHECK: simt.load <global> %arg0 relaxed <device> : i64 -> i64
// CHECK: simt.store <global> %arg0, %{{.*}} relaxed <device> : i64, i64
// CHECK: simt.load <global> %arg0 relaxed <device> : i64 -> vector<2xi64>
func.func @scoped(%p: i64) {
  %half = simt.load <global> %p relaxed <device> : i64 -> f16
  simt.store <global> %p, %half relaxed <system> : i64, f16
  %pair = simt.load <global> %p relaxed <device> : i64 -> vector<2xf32>
  simt.store <global> %p, %pair relaxed <device> : i64, vector<2xf32>
  %wide = simt.load <global> %p relaxed <device> : i64 -> vector<2xi64>
  return
}

// CHECK-LABEL: @weak
// CHECK:      simt.store <global>
// CHECK:      simt.atomic <and> <shared>
// CHECK-NEXT: simt.atomic <or> <shared>
// CHECK:      cf.cond_br
// CHECK:      simt.atomic_update <shared>
func.func @weak(%p: i64, %a: i32, %byte: i8) {
  simt.store <global> %p, %byte : i64, i8
  simt.store <shared> %a, %byte : i32, i8
  return
}
