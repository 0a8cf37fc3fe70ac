// RUN: ptx-opt %s --simt-anchor-addresses --cse | FileCheck %s

// CHECK-LABEL: func @neighbours(
// CHECK-SAME:    %[[X:.*]]: i32
// CHECK:         %[[HIGHEST:.*]] = arith.addi %[[X]], %c64_i32
// CHECK:         %[[INDEX:.*]] = arith.shrsi %[[HIGHEST]], %c2_i32
// CHECK:         %[[MASKED:.*]] = arith.andi %[[INDEX]], %c4194303_i32
// CHECK:         %[[ANCHOR:.*]] = arith.shli %[[MASKED]], %c2_i32
// CHECK:         %[[LOW:.*]] = arith.addi %[[ANCHOR]], %c-68_i32
// CHECK:         simt.load <shared> %[[LOW]]
// CHECK:         simt.store <shared> %[[ANCHOR]],
// CHECK:         %[[MIDDLE:.*]] = arith.addi %[[ANCHOR]], %c-64_i32
// CHECK:         simt.store <shared> %[[MIDDLE]],
func.func @neighbours(%x: i32) {
  %before = arith.constant -4 : i32
  %after = arith.constant 64 : i32
  %low = arith.addi %x, %before : i32
  %high = arith.addi %x, %after : i32
  %word = simt.load <shared> %low : i32 -> i32
  simt.store <shared> %high, %word : i32, i32
  simt.store <shared> %x, %word : i32, i32
  return
}

// An access that may not run says nothing about the others' addresses.
// CHECK-LABEL: func @conditional(
// CHECK-NOT:     arith.andi
func.func @conditional(%x: i32, %inside: i1) {
  %after = arith.constant 64 : i32
  %high = arith.addi %x, %after : i32
  %word = simt.load <shared> %x : i32 -> i32
  simt.store <shared> %x, %word : i32, i32
  cf.cond_br %inside, ^store, ^done
^store:
  simt.store <shared> %high, %word : i32, i32
  cf.br ^done
^done:
  return
}
