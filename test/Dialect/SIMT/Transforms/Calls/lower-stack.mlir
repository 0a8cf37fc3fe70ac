// RUN: ptx-opt %s --split-input-file --verify-diagnostics \
// RUN:   --simt-lower-stack=stack-size=100 | FileCheck %s

// CHECK-LABEL: func @allocates
// CHECK:         %[[STACK:.*]] = memref.alloca() {alignment = 16 : i64} : memref<112xi8, #simt.space<local>>
// CHECK:         simt.address_of %[[STACK]]
// CHECK:         arith.cmpi ugt
// CHECK:         simt.trap <stack_overflow>
// CHECK-NOT:     simt.stack
func.func @allocates() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %size = simt.lane_id
  %state = simt.stack_save
  %p = simt.stack_allocate %size align 16
  simt.stack_restore %state
  return
}

// CHECK-LABEL: func @needs_none
// CHECK-NEXT:    return
func.func @needs_none() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  return
}

// -----

func.func @not_a_kernel() {
  // expected-error @+1 {{needs --simt-inline-calls first}}
  %state = simt.stack_save
  return
}
