// Where only fma flushes, the ops of a block share their checks.
// RUN: ptx-opt %s --simt-legalize-floats --canonicalize | FileCheck %s

module attributes {simt.target = {has_f64 = true,
    subnormal_add = 112, subnormal_compare = 112, subnormal_convert = 112}} {

// Two factors and the first addend are checked, and only then for being zero.
// CHECK-LABEL: @chain
// CHECK-COUNT-3: math.fma
// CHECK-COUNT-3: arith.cmpf ult
// CHECK-NOT:     arith.cmp
// CHECK:         cf.cond_br
// CHECK-COUNT-3: arith.cmpi ult
// CHECK:         cf.cond_br
// CHECK-COUNT-3: call @__simt_wide_fma_f32(
// CHECK-NOT:     cf.cond_br
// CHECK:         return
func.func @chain(%a: f32, %b: f32, %c0: f32) -> f32 {
  %c1 = simt.fma %a, %b, %c0 : f32
  %c2 = simt.fma %a, %b, %c1 : f32
  %c3 = simt.fma %a, %b, %c2 : f32
  return %c3 : f32
}

// The check of a factor covers the product that it is also in.
// CHECK-LABEL: @length
// CHECK-DAG: math.absf %arg0
// CHECK-DAG: math.absf %arg1
// CHECK-NOT: math.absf
// CHECK:     return
func.func @length(%x: f32, %y: f32) -> f32 {
  %square = simt.fmul %y, %y : f32
  %sum = simt.fma %x, %x, %square : f32
  return %sum : f32
}

// So many results would need registers beside the sums that they replace.
// CHECK-LABEL: @checks_first
// CHECK-NOT: math.fma
// CHECK:     cf.cond_br
// CHECK-COUNT-9: call @__simt_wide_fma_f32(
// CHECK-COUNT-9: math.fma
func.func @checks_first(%a: f32, %b: f32, %c: f32)
    -> (f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %0 = simt.fma %a, %a, %a : f32
  %1 = simt.fma %a, %a, %b : f32
  %2 = simt.fma %a, %a, %c : f32
  %3 = simt.fma %b, %b, %a : f32
  %4 = simt.fma %b, %b, %b : f32
  %5 = simt.fma %b, %b, %c : f32
  %6 = simt.fma %c, %c, %a : f32
  %7 = simt.fma %c, %c, %b : f32
  %8 = simt.fma %c, %c, %c : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8
      : f32, f32, f32, f32, f32, f32, f32, f32, f32
}

// A load runs once. Nothing unchecked is stored, and the second run needs no
// checks, but for whether the first has failed.
// CHECK-LABEL: @effects
// CHECK:     simt.load
// CHECK-COUNT-2: math.fma
// CHECK-NOT: simt.load
// CHECK:   ^{{.*}}(%[[FAILED:.*]]: i1, %[[SUM:.*]]: f32):
// CHECK-NEXT: simt.store <global> %arg0, %[[SUM]]
// CHECK-NEXT: math.fma
// CHECK-NEXT: cf.cond_br %[[FAILED]]
func.func @effects(%address: i64, %a: f32) -> f32 {
  %first = simt.fma %a, %a, %a : f32
  %b = simt.load <global> %address : i64 -> f32
  %second = simt.fma %a, %b, %first : f32
  simt.store <global> %address, %second : i64, f32
  %third = simt.fma %a, %b, %second : f32
  return %third : f32
}

// CHECK-LABEL: @keeps_the_hint
// CHECK:     math.fma
// CHECK-NOT: ^bb
// CHECK:     cf.cond_br {{.*}} {simt.no_unroll}
func.func @keeps_the_hint(%a: f32, %more: i1) -> f32 {
  cf.br ^loop(%a : f32)
^loop(%x: f32):
  %next = simt.fma %x, %x, %a : f32
  cf.cond_br %more, ^loop(%next : f32), ^done {simt.no_unroll}
^done:
  return %next : f32
}

}
