// Where only fma, min and max flush, none of these needs a guard.
// RUN: ptx-opt %s --simt-legalize-floats --canonicalize \
// RUN:   | FileCheck %s --implicit-check-not=call --implicit-check-not=weights

module attributes {simt.target = {
    subnormal_add = 112, subnormal_compare = 112, subnormal_convert = 112,
    ordered_min_max = 32, flushing_fma = 32, flushing_add = 32,
    accurate_exp_log = true, accurate_sin_cos = true, fast_unit_flushes = true,
    rounded_div = 32, subnormal_div = 32, slow_reciprocal = true}} {

// CHECK-LABEL: @sum_of_half_products
// CHECK: math.fma
func.func @sum_of_half_products(%a: f16, %b: i32, %more: i1) -> f32 {
  %zero = arith.constant 0.0 : f32
  %x = simt.fconvert %a : f16 to f32
  %y = simt.int_to_float <nearest> signed %b : i32 to f32
  cf.br ^loop(%zero : f32)
^loop(%sum: f32):
  %next = simt.fma %x, %y, %sum : f32
  cf.cond_br %more, ^loop(%next : f32), ^done
^done:
  return %next : f32
}

// A subnormal %x is lost in the constants.
// CHECK-LABEL: @polynomial
// CHECK-COUNT-2: math.fma
func.func @polynomial(%a: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %third = arith.constant 0.3333 : f32
  %above = simt.fmax %a, %zero : f32
  %x = simt.fmin %above, %one : f32
  %linear = simt.fma %x, %third, %one : f32
  %square = simt.fma %x, %linear, %one : f32
  return %square : f32
}

// CHECK-LABEL: @rounds_a_product_down
// CHECK:      %[[NEAREST:.*]] = math.fma
// CHECK:      arith.subf %{{.*}}, %[[NEAREST]]
// CHECK-NEXT: math.fma
// CHECK:      arith.shrsi
// CHECK-NEXT: arith.addi
func.func @rounds_a_product_down(%a: i8) -> f32 {
  %factor = arith.constant 0.7 : f32
  %magic = arith.constant 12582913.0 : f32
  %x = simt.int_to_float <nearest> signed %a : i8 to f32
  %whole = simt.fma round<down> %x, %factor, %magic : f32
  return %whole : f32
}

// CHECK-LABEL: @flushed_maximum
// CHECK:      %[[FLUSHED:.*]] = math.fma %arg0
// CHECK-NEXT: %[[POWER:.*]] = math.exp2 %arg1
// CHECK-NEXT: arith.maxnumf %[[FLUSHED]], %[[POWER]]
func.func @flushed_maximum(%a: f32, %b: f32) -> f32 {
  %x = simt.flush %a : f32
  %power = simt.approximate <exp2> ftz %b : f32
  %y = simt.flush %power : f32
  %greater = simt.fmax %x, %y : f32
  return %greater : f32
}

// The only reciprocal is the division, which an estimate need not wait for.
// CHECK-LABEL: @approximate_quotient
// CHECK-NOT: arith.divf
// CHECK: math.rsqrt
// CHECK-NOT: arith.divf
// CHECK: return
func.func @approximate_quotient(%a: f32, %b: f32) -> f32 {
  %quotient = simt.approximate_div full_range %a, %b
  return %quotient : f32
}

// CHECK-LABEL: @exact_product
// CHECK-NOT: math.fma
// CHECK: arith.addf
func.func @exact_product(%a: f32, %b: f32) -> f32 {
  %minus_one = arith.constant -1.0 : f32
  %difference = simt.fma %a, %minus_one, %b : f32
  return %difference : f32
}

// CHECK-LABEL: @marked
// CHECK-NEXT: math.fma
func.func @marked(%a: f32) -> f32 {
  %fused = simt.fma %a, %a, %a {simt.no_subnormals} : f32
  return %fused : f32
}

}
