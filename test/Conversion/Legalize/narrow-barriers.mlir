// RUN: ptx-opt %s --simt-narrow-barriers | FileCheck %s

func.func @k() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %p = simt.hidden_argument <module_data> : i64
  %x = simt.load <global> %p : i64 -> i32
  // A later write must not overtake the read.
  // CHECK: simt.barrier{{$}}
  simt.barrier
  %y = simt.load <global> %p invariant : i64 -> i32
  simt.store <shared> %x, %y : i32, i32
  // CHECK: simt.barrier {simt.shared_only}
  simt.barrier
  cf.br ^again
^again:
  // The store reaches it along the back edge.
  // CHECK: simt.barrier{{$}}
  simt.barrier
  simt.store <global> %p, %x : i64, i32
  cf.br ^again
}

// CHECK-LABEL: func @fills_shared
func.func @fills_shared() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %p = simt.hidden_argument <module_data> : i64
  %slot = arith.constant 0 : i32
  %x = simt.load <global> %p : i64 -> i32
  %twice = arith.addi %x, %x : i32
  simt.store <shared> %slot, %twice : i32, i32
  %copied = simt.load <global> %p {simt.asynchronous} : i64 -> i32
  // CHECK: simt.barrier {simt.shared_only}
  simt.barrier
  simt.store <shared> %slot, %copied : i32, i32
  // This load may still be under way.
  %y = simt.load <global> %p : i64 -> i32
  // CHECK: simt.barrier{{$}}
  simt.barrier
  simt.store <shared> %slot, %y : i32, i32
  return
}
