// RUN: ptx-opt %s --split-input-file --verify-diagnostics \
// RUN:   --simt-inline-calls=max-growth=40 | FileCheck %s

// Both calls share the callee's variable, and no function is left.
// CHECK-NOT:   @leaf
// CHECK-LABEL: func @nested
// CHECK-NEXT:    memref.alloca
// CHECK-NOT:     {{memref.alloca|call}}
// CHECK:         simt.store <local>
// CHECK-NOT:     {{memref.alloca|call}}
// CHECK:         simt.store <local>
// CHECK-NOT:     {{call|func.func}}
func.func private @leaf(%x: i32) -> i32 {
  %v = memref.alloca() : memref<4xi8, #simt.space<local>>
  %p = simt.address_of %v : memref<4xi8, #simt.space<local>> -> i32
  simt.store <local> %p, %x : i32, i32
  return %p : i32
}
func.func private @twice(%x: i32) {
  %y = call @leaf(%x) : (i32) -> i32
  %z = call @leaf(%y) : (i32) -> i32
  return
}
func.func @nested() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %x = simt.lane_id
  call @twice(%x) : (i32) -> ()
  return
}

// -----

// CHECK-LABEL: func @frees_the_stack
// CHECK:         %[[STATE:.*]] = simt.stack_save
// CHECK-NEXT:    simt.stack_allocate
// CHECK-NEXT:    simt.stack_restore %[[STATE]]
func.func private @allocates(%size: i32) {
  %p = simt.stack_allocate %size align 8
  return
}
func.func @frees_the_stack() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %size = simt.lane_id
  call @allocates(%size) : (i32) -> ()
  return
}

// -----

// CHECK-LABEL: func @keeps_calls
// CHECK-NEXT:    call @callee
module attributes {simt.target = {call_stack = true}} {
  func.func private @callee() { return }
  func.func @keeps_calls() attributes {simt.kernel = #simt.kernel<parameters = []>} {
    call @callee() : () -> ()
    return
  }
}

// -----

func.func private @malloc()
func.func private @indirectly() {
  // expected-error @+1 {{call to undefined function 'malloc'}}
  call @malloc() : () -> ()
  return
}
func.func @undefined() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  call @indirectly() : () -> ()
  return
}

// -----

module attributes {simt.target = {call_stack = true}} {
  func.func private @malloc()
  func.func @undefined() attributes {simt.kernel = #simt.kernel<parameters = []>} {
    // expected-error @+1 {{call to undefined function 'malloc'}}
    call @malloc() : () -> ()
    return
  }
}

// -----

// expected-error @+1 {{'func.func' op needs --simt-eliminate-recursion first}}
func.func private @forever() {
  call @forever() : () -> ()
  return
}
func.func @recursive() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  call @forever() : () -> ()
  return
}

// -----

func.func private @two() {
  simt.barrier
  return
}
func.func private @many() {
  call @two() : () -> ()
  call @two() : () -> ()
  call @two() : () -> ()
  call @two() : () -> ()
  call @two() : () -> ()
  return
}
// expected-error @+1 {{inlining would add more than 40 operations to kernel 'too_large'}}
func.func @too_large() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  call @many() : () -> ()
  call @many() : () -> ()
  call @many() : () -> ()
  return
}
