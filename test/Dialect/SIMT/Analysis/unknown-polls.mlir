// RUN: ptx-opt %s --allow-unregistered-dialect --simt-print-progress -o /dev/null 2>&1 \
// RUN:   | FileCheck %s

// CHECK: ^bb1: may wait for another lane, by test.try_lock
func.func @k() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  cf.br ^again
^again:
  %isTaken = "test.try_lock"() : () -> i1
  cf.cond_br %isTaken, ^again, ^locked
^locked:
  "test.unlock"() : () -> ()
  return
}
