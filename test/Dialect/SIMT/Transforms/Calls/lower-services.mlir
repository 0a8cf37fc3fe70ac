// RUN: ptx-opt %s --simt-lower-services | FileCheck %s

// CHECK-LABEL: func @traps
// CHECK:         %[[STATUS:.*]] = simt.hidden_argument <status>
// CHECK:         %[[CODE:.*]] = arith.constant 3 : i32
// CHECK:         simt.compare_exchange <global> %[[STATUS]], %{{.*}}, %[[CODE]] <device>
// CHECK:         arith.constant 41 : i32
// CHECK:         arith.constant 7 : i32
// CHECK:         simt.exit
func.func @traps() {
  simt.trap <stack_overflow> loc("kernel.ptx":41:7)
  return
}

// CHECK-LABEL: func @asserts
// CHECK:         simt.compare_exchange
// CHECK:         simt.load <generic> {{.*}} -> i8
// CHECK:         simt.exit
func.func @asserts(%text: i64, %line: i32) {
  simt.assert_fail %text, %text, %line, %text
  return
}
