// What each op costs where the device is exact, or may flush.
// RUN: ptx-opt %s --simt-legalize-floats=flush-subnormals --canonicalize \
// RUN:   | FileCheck %s --implicit-check-not=cf.cond_br --implicit-check-not=call

module attributes {simt.target = {has_f64 = true,
    rounded_add = 112, rounded_fma = 112, rounded_div = 64, rounded_sqrt = 64,
    rounded_convert = 112, subnormal_add = 80, subnormal_fma = 80,
    subnormal_div = 64, subnormal_sqrt = 64, subnormal_convert = 80,
    ordered_min_max = 32, accurate_exp_log = true, accurate_sin_cos = true}} {

// CHECK-LABEL: @ftz_is_free
// CHECK-NEXT: arith.mulf %arg0, %arg1 fastmath<contract> : f32
// CHECK-NEXT: arith.subf %{{.*}}, %arg1 : f32
// CHECK-NEXT: math.fma %{{.*}}, %arg0, %arg1 : f32
// CHECK-NEXT: arith.maxnumf
// CHECK-NEXT: math.exp2 %{{.*}} fastmath<afn>
// CHECK-NEXT: arith.cmpf olt
// CHECK-NEXT: return
func.func @ftz_is_free(%a: f32, %b: f32) -> i1 {
  %product = simt.fmul ftz contract %a, %b : f32
  %minus_b = arith.negf %b : f32
  %difference = simt.fadd ftz %product, %minus_b : f32
  %fused = simt.fma ftz %difference, %a, %b : f32
  %flushed = simt.flush %fused : f32
  %greater = simt.fmax %flushed, %a : f32
  %power = simt.approximate <exp2> %greater : f32
  %is_less = arith.cmpf olt, %power, %b : f32
  return %is_less : i1
}

// CHECK-LABEL: @doubles
// CHECK-NEXT: arith.divf %arg0, %arg1 : f64
// CHECK-NEXT: math.sqrt %{{.*}} : f64
// CHECK-NEXT: arith.truncf
// CHECK-NEXT: return
func.func @doubles(%a: f64, %b: f64) -> f32 {
  %quotient = simt.fdiv %a, %b : f64
  %root = simt.fsqrt %quotient : f64
  %narrow = simt.fconvert %root : f64 to f32
  return %narrow : f32
}

// CHECK-LABEL: @pairs
// CHECK-NEXT: math.fma %arg0, %arg0, %arg0 : vector<2xf16>
// CHECK-NEXT: return
func.func @pairs(%a: vector<2xf16>) -> vector<2xf16> {
  %fused = simt.fma %a, %a, %a : vector<2xf16>
  return %fused : vector<2xf16>
}

}
