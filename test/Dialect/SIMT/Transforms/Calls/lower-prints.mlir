// RUN: ptx-opt %s --simt-lower-prints | FileCheck %s --implicit-check-not=memref \
// RUN:   --implicit-check-not=simt.atomic --implicit-check-not='simt.load <generic>'
// RUN: ptx-opt %s --simt-set-target=fields=call_stack=true --simt-lower-prints \
// RUN:   | FileCheck %s --check-prefix=CALLS

// CALLS-LABEL:   func @prints
// CALLS-NOT:     simt.load
// CALLS-COUNT-2: call @__simt_print_message(

// Each use has one load, and the rest is there once.
// CHECK-LABEL: func @prints
// CHECK:         simt.load <generic> {{.*}} -> i8
// CHECK:         call @__simt_print(
// CHECK:         simt.load <generic> {{.*}} -> i8
// CHECK:         call @__simt_print(
// CHECK-LABEL: func private @__simt_print(
// CHECK:         simt.atomic <add> <global>
func.func @prints(%format: i64, %arguments: i64) -> i32 {
  %first = simt.print %format, %arguments
  %count = simt.print %arguments, %format
  return %count : i32
}
