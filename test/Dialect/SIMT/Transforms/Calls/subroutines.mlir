// RUN: ptx-opt %s --simt-inline-calls=copy-budget=0 | FileCheck %s
// RUN: ptx-opt %s --simt-inline-calls | FileCheck %s --check-prefix=COPIES

// The callee has one copy. What outlives a call is kept in a slot, and lanes
// may come to the barrier in different iterations.
// CHECK-LABEL: func @k
// CHECK:         cf.switch
// CHECK:         %[[KEPT:.*]] = arith.addi
// CHECK-NEXT:    memref.store %[[KEPT]], %[[SLOT:.*]][]
// CHECK:         memref.load %[[SLOT]][]
// CHECK:         simt.barrier {simt.unconverged}
// CHECK:         arith.muli
// CHECK-NOT:     arith.muli

// COPIES-NOT:     {{cf.switch|unconverged}}
// COPIES-COUNT-2: arith.muli
func.func private @square(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}
func.func @k() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %lane = simt.lane_id
  %a = call @square(%lane) : (i32) -> i32
  %kept = arith.addi %a, %lane : i32
  %b = call @square(%a) : (i32) -> i32
  simt.store <shared> %kept, %b : i32, i32
  simt.barrier
  return
}
