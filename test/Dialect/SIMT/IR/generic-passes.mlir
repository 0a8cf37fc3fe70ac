// RUN: ptx-opt --inline --split-input-file --verify-diagnostics %s | FileCheck %s

func.func private @votes(%p: i1, %mask: i32) -> i32 {
  %0 = simt.ballot %p mask %mask
  return %0 : i32
}

// Only its return frees the memory.
func.func private @allocates(%size: i32) -> i32 {
  %0 = simt.stack_allocate %size align 4
  return %0 : i32
}

// CHECK-LABEL: @caller
// CHECK-NEXT: simt.ballot
// CHECK-NEXT: call @allocates
func.func @caller(%p: i1, %mask: i32) -> i32 {
  %0 = call @votes(%p, %mask) : (i1, i32) -> i32
  %1 = call @allocates(%0) : (i32) -> i32
  return %1 : i32
}

// -----

func.func @dangling() -> i64 {
  // expected-error @+1 {{refers to the unknown function @missing}}
  %0 = simt.function_address @missing
  return %0 : i64
}
