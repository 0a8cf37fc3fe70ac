// RUN: ptx-opt %s --split-input-file --verify-diagnostics \
// RUN:   --simt-eliminate-recursion | FileCheck %s

// Only @even is entered from outside, and it takes in @odd.
// CHECK-NOT:   @odd
// CHECK-LABEL: func private @even
// CHECK-NOT:     {{memref|call @even|call @odd}}
// The variable, and then a frame: the return point, the caller's frame, the
// stack's state and the two words of %wide.
// CHECK-DAG:     arith.constant 24 : i32
// CHECK-DAG:     simt.stack_allocate %{{.*}} align 16
// CHECK-DAG:     arith.constant 20 : i32
// CHECK-DAG:     call @outside
// CHECK-NOT:     {{memref|call @even|call @odd}}
// CHECK-LABEL: func private @outside
// CHECK:         simt.barrier {simt.unconverged}
func.func private @even(%wide: f64, %again: i1) -> f64 {
  %v = memref.alloca() {alignment = 16} : memref<24xi8, #simt.space<local>>
  %p = simt.address_of %v : memref<24xi8, #simt.space<local>> -> i32
  %shared = arith.constant 0 : i32
  simt.store <shared> %shared, %p : i32, i32
  cf.cond_br %again, ^recurse, ^done
^recurse:
  call @odd(%wide, %again) : (f64, i1) -> ()
  cf.br ^done
^done:
  return %wide : f64
}
func.func private @odd(%wide: f64, %again: i1) {
  call @outside() : () -> ()
  %ignored = call @even(%wide, %again) : (f64, i1) -> f64
  return
}
func.func private @outside() {
  simt.barrier
  return
}
func.func @entry(%wide: f64, %again: i1) -> f64 {
  %result = call @even(%wide, %again) : (f64, i1) -> f64
  return %result : f64
}

// -----

func.func private @recursive(%x: i32) {
  // expected-error @+1 {{in a recursive function may only be used by 'simt.address_of'}}
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  call @recursive(%x) : (i32) -> ()
  return
}
func.func @entry(%x: i32) {
  call @recursive(%x) : (i32) -> ()
  return
}
