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

// CHECK-LABEL: func @fills_shared(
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
  return
}

// CHECK-LABEL: func @fills_shared_later
func.func @fills_shared_later() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %slot = arith.constant 0 : i32
  %p = simt.hidden_argument <module_data> : i64
  %y = simt.load <global> %p : i64 -> i32
  // CHECK: simt.barrier{{$}}
  simt.barrier
  simt.store <shared> %slot, %y : i32, i32
  return
}

// One warp writes and another reads, and each has its own barrier.
// CHECK-LABEL:   func @specialised
// CHECK-COUNT-2:   simt.barrier{{$}}
func.func @specialised() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %p = simt.hidden_argument <module_data> : i64
  %slot = arith.constant 0 : i32
  %role = simt.load <local> %slot : i32 -> i32
  %writes = arith.cmpi eq, %role, %slot : i32
  cf.cond_br %writes, ^writer, ^reader
^writer:
  simt.store <global> %p, %slot : i64, i32
  simt.barrier
  return
^reader:
  simt.barrier
  %x = simt.load <global> %p : i64 -> i32
  simt.store <shared> %slot, %x : i32, i32
  return
}

// The slow path of a float op is a call, which accesses no memory.
func.func private @compute(%x: i32) -> i32 {
  return %x : i32
}

// CHECK-LABEL: func @calls
// CHECK: simt.barrier {simt.shared_only}
func.func @calls() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %x = simt.lane_id
  %y = func.call @compute(%x) : (i32) -> i32
  simt.barrier
  return
}
