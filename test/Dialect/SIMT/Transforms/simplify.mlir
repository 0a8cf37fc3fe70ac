// RUN: ptx-opt %s --simt-simplify | FileCheck %s

// Folds, patterns and merging feed one another within the one walk.
// CHECK-LABEL: @chain(
//  CHECK-SAME:     %[[X:.*]]: i32)
//  CHECK-NEXT:   %[[THREE:.*]] = arith.constant 3 : i32
//  CHECK-NEXT:   %[[SUM:.*]] = arith.addi %[[X]], %[[THREE]]
//  CHECK-NEXT:   return %[[SUM]]
func.func @chain(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %a = arith.addi %one, %x : i32
  %b = arith.addi %a, %two : i32
  %three = arith.constant 3 : i32
  %c = arith.addi %x, %three : i32
  %d = arith.maxsi %b, %c : i32
  return %d : i32
}

// CHECK-LABEL: @dominance(
//       CHECK:   cf.cond_br
//       CHECK:   arith.muli
//       CHECK:   return
//       CHECK:   arith.muli
//       CHECK:   return
func.func @dominance(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  %a = arith.muli %x, %x : i32
  return %a : i32
^right:
  %b = arith.muli %x, %x : i32
  return %b : i32
}

// Loads merge unless a write or the start of a block comes between them.
// CHECK-LABEL: @loads(
//  CHECK-NEXT:   %[[A:.*]] = memref.load
//  CHECK-NEXT:   %[[SUM:.*]] = arith.addi %[[A]], %[[A]]
//  CHECK-NEXT:   memref.store %[[SUM]]
//  CHECK-NEXT:   memref.load
//       CHECK: ^bb1:
//  CHECK-NEXT:   memref.load
func.func @loads(%slot: memref<i32>, %other: memref<i32>) {
  %a = memref.load %slot[] : memref<i32>
  %b = memref.load %slot[] : memref<i32>
  %sum = arith.addi %a, %b : i32
  memref.store %sum, %other[] : memref<i32>
  %c = memref.load %slot[] : memref<i32>
  cf.br ^loop
^loop:
  %d = memref.load %slot[] : memref<i32>
  %product = arith.muli %c, %d : i32
  memref.store %product, %other[] : memref<i32>
  cf.br ^loop
}

// One constant branch decides the next.
// CHECK-LABEL: @constant_branches(
//  CHECK-SAME:     %[[X:.*]]: i32)
//  CHECK-NEXT:   return %[[X]]
//  CHECK-NEXT: }
func.func @constant_branches(%x: i32) -> i32 {
  %true = arith.constant true
  %one = arith.constant 1 : i32
  cf.cond_br %true, ^join(%one : i32), ^other
^other:
  %square = arith.muli %x, %x : i32
  cf.br ^join(%square : i32)
^join(%flag: i32):
  %two = arith.addi %flag, %flag : i32
  cf.switch %two : i32, [default: ^end(%one : i32), 1: ^end(%two : i32),
                         2: ^end(%x : i32)]
^end(%result: i32):
  return %result : i32
}

// CHECK-LABEL: @empty_arms(
//  CHECK-SAME:     %[[C:.*]]: i1, %[[X:.*]]: i32, %[[Y:.*]]: i32)
//  CHECK-NEXT:   %[[RESULT:.*]] = arith.select %[[C]], %[[X]], %[[Y]]
//  CHECK-NEXT:   return %[[RESULT]]
func.func @empty_arms(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^left(%x : i32), ^right
^left(%passed: i32):
  cf.br ^join(%passed : i32)
^right:
  cf.br ^join(%y : i32)
^join(%result: i32):
  return %result : i32
}

// CHECK-LABEL: @known_condition(
//  CHECK-SAME:     %[[C:.*]]: i1, %[[X:.*]]: i32, %[[Y:.*]]: i32, %{{.*}})
//       CHECK: ^bb1:
//  CHECK-NEXT:   memref.store %[[Y]]
func.func @known_condition(%c: i1, %x: i32, %y: i32, %slot: memref<i32>) {
  cf.cond_br %c, ^end, ^store
^store:
  %value = arith.select %c, %x, %y : i32
  memref.store %value, %slot[] : memref<i32>
  cf.br ^end
^end:
  return
}

// Of the loop's arguments, one feeds only itself and one never changes. The
// other two feed each other, and only one of them is read.
// CHECK-LABEL: @arguments(
//  CHECK-SAME:     %[[X:.*]]: i32, %[[Y:.*]]: i32)
//       CHECK: ^bb1(%[[A:.*]]: i32, %[[B:.*]]: i32):
//  CHECK-NEXT:   %[[NEXT:.*]] = arith.muli %[[B]], %[[Y]]
//  CHECK-NEXT:   %[[C:.*]] = arith.cmpi ult, %[[A]], %[[Y]]
//  CHECK-NEXT:   cf.cond_br %[[C]], ^bb1(%[[NEXT]], %[[A]] : i32, i32), ^bb2
func.func @arguments(%x: i32, %y: i32) {
  cf.br ^loop(%x, %y, %x, %y : i32, i32, i32, i32)
^loop(%dead: i32, %same: i32, %a: i32, %b: i32):
  %step = arith.addi %dead, %x : i32
  %next = arith.muli %b, %same : i32
  %c = arith.cmpi ult, %a, %same : i32
  cf.cond_br %c, ^loop(%step, %same, %next, %a : i32, i32, i32, i32), ^end
^end:
  return
}

// CHECK-LABEL: @hint(
//       CHECK: ^bb1:
//  CHECK-NEXT:   memref.load
//  CHECK-NEXT:   memref.store
//  CHECK-NEXT:   cf.cond_br {{.*}} {simt.no_unroll}
func.func @hint(%slot: memref<i1>, %other: memref<i1>) {
  cf.br ^header
^header:
  %c = memref.load %slot[] : memref<i1>
  cf.br ^body {simt.no_unroll}
^body:
  memref.store %c, %other[] : memref<i1>
  cf.cond_br %c, ^header, ^end
^end:
  return
}

// CHECK-LABEL: @empty_cycle(
//  CHECK-NEXT:   cf.br ^bb1
//  CHECK-NEXT: ^bb1:
//  CHECK-NEXT:   cf.br ^bb1
func.func @empty_cycle() {
  cf.br ^first
^first:
  cf.br ^second
^second:
  cf.br ^first
}

// The outer header is where the lanes that have left the inner loop gather.
// CHECK-LABEL: func @keeps_loops_apart
// CHECK:         cf.cond_br %arg0, ^bb2, ^bb3
// CHECK:         cf.cond_br %arg1, ^bb1, ^bb4
func.func @keeps_loops_apart(%more: i1, %again: i1) {
  cf.br ^outer
^outer:
  cf.br ^inner
^inner:
  cf.cond_br %more, ^inner, ^latch
^latch:
  simt.barrier
  cf.cond_br %again, ^outer, ^exit
^exit:
  return
}

// Upstream would round once, give NaN, and not flush.
// CHECK-LABEL: @exact_floats(
//       CHECK:   arith.sitofp %{{.*}} : i64 to f64
//  CHECK-NEXT:   arith.truncf
//  CHECK-NEXT:   arith.maxnumf
//  CHECK-NEXT:   math.sqrt
func.func @exact_floats(%x: i64) -> (f32, f32, f32) {
  %signalling = arith.constant 0x7F800001 : f32
  %subnormal = arith.constant 0x00000004 : f32
  %wide = arith.sitofp %x : i64 to f64
  %narrow = arith.truncf %wide : f64 to f32
  %greater = arith.maxnumf %signalling, %subnormal : f32
  %root = math.sqrt %subnormal fastmath<afn> : f32
  return %narrow, %greater, %root : f32, f32, f32
}
