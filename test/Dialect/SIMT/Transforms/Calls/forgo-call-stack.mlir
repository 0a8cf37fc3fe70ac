// RUN: ptx-opt %s --split-input-file --simt-forgo-call-stack | FileCheck %s

// CHECK-LABEL: module @native
// CHECK-SAME:    call_stack = true
module @native attributes {simt.target = {call_stack = true, subgroup_progress = true, barrier_skips_exited = true}} {
  func.func private @waits() {
    simt.barrier
    return
  }
}

// -----

// CHECK-LABEL: module @only_the_kernel_waits
// CHECK-SAME:    call_stack = true
module @only_the_kernel_waits attributes {simt.target = {call_stack = true, subgroup_progress = true, barrier_skips_exited = true}} {
  func.func private @computes() { return }
  func.func @kernel() attributes {simt.kernel = #simt.kernel<parameters = []>} {
    %n = simt.lane_id
    simt.named_barrier <sync> %n threads %n
    call @computes() : () -> ()
    return
  }
}

// -----

// CHECK-LABEL: module @function_waits
// CHECK-NOT:     call_stack = true
module @function_waits attributes {simt.target = {call_stack = true, subgroup_progress = true, barrier_skips_exited = true}} {
  func.func private @waits(%n: i32) {
    simt.named_barrier <sync> %n threads %n
    return
  }
}
