// RUN: ptx-opt %s --simt-expand-atomics | FileCheck %s
// RUN: ptx-opt %s --simt-set-target=fields=global_atomic_add_f32=true --simt-expand-atomics | FileCheck %s --check-prefix=NATIVE
// RUN: not ptx-opt %s --simt-set-target=fields=global_atomic_i64=false --simt-expand-atomics 2>&1 | FileCheck %s --check-prefix=REFUSED

// CHECK-LABEL: @float_add
// CHECK: ^[[LOOP:.*]](%[[OLD:.*]]: i32):
// CHECK: arith.addf
// CHECK: %[[SEEN:.*]] = simt.compare_exchange <global> %{{.*}}, %[[OLD]],
// CHECK: cf.cond_br %{{.*}}, ^{{.*}}, ^[[LOOP]](%[[SEEN]] : i32)
// NATIVE: simt.atomic <fadd>
func.func @float_add(%p: i64, %x: f32) -> f32 {
  %old = simt.atomic <fadd> <global> %p, %x <device> : i64, f32
  return %old : f32
}

// CHECK-LABEL: @half_word
// CHECK: %[[WORD:.*]] = arith.andi %arg0, %c-4_i32
// CHECK: arith.muli %{{.*}} : i16
// CHECK: simt.compare_exchange <shared> %[[WORD]], {{.*}} : i32, i32
func.func @half_word(%p: i32, %x: i16) -> i16 {
  %old = simt.atomic_update <shared> %p <block> : i32 -> i16 {
  ^bb0(%value: i16):
    %new = arith.muli %value, %x : i16
    simt.yield %new : i16
  }
  return %old : i16
}

func.func @wide(%p: i64) -> i64 {
  // REFUSED: [[#@LINE+1]]:10: error: the target has no 64-bit atomics in global memory
  %old = simt.atomic <add> <global> %p, %p <device> : i64, i64
  return %old : i64
}
