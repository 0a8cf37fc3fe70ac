// RUN: ptx-opt %s --simt-print-addresses -o /dev/null 2>&1 | FileCheck %s

memref.global "private" @tile : memref<64xi8, #simt.space<shared>> = uninitialized

func.func @k() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %c8 = arith.constant 8 : i32
  %step = arith.constant 128 : i64
  %lane = simt.lane_id
  %bytes = arith.muli %lane, %c4 : i32
  %tile = memref.get_global @tile : memref<64xi8, #simt.space<shared>>
  %start = simt.address_of %tile : memref<64xi8, #simt.space<shared>> -> i32
  %second = arith.addi %start, %c4 : i32
  %further = arith.addi %bytes, %c8 : i32
  %element = arith.addi %further, %second : i32
  // CHECK: simt.store in ^bb0: %1 + %3 + 12, based on @tile
  simt.store <shared> %element, %lane : i32, i32

  %first = simt.load <param> %c0 : i32 -> i64
  %other = simt.load <param> %c8 : i32 -> i64
  cf.br ^loop(%other, %other : i64, i64)
^loop(%walks: i64, %jumps: i64):
  // CHECK: simt.load in ^bb1: %{{.*}} + 0, based on 8 : i32
  %pointer = simt.load <global> %walks : i64 -> i64
  // CHECK-NEXT: based on anything
  %again = simt.load <global> %jumps : i64 -> i8
  // What is added to a base may be the distance to another.
  %moved = arith.addi %first, %pointer : i64
  // CHECK-NEXT: based on anything
  simt.store <global> %moved, %lane : i64, i32
  %next = arith.addi %walks, %step : i64
  cf.br ^loop(%next, %first : i64, i64)
}
