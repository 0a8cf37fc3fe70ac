// RUN: ptx-opt %s --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @round_trip
// CHECK-NEXT: simt.fadd %arg0, %arg0 : f32
// CHECK-NEXT: simt.fma round<down> ftz %arg0, %arg0, %arg0 : f32
// CHECK-NEXT: simt.fconvert round<zero> finite %arg0 : f32 to f8E5M2
// CHECK-NEXT: simt.float_to_int <up> signed %arg0 : f32 to i16
// CHECK-NEXT: simt.approximate_div ftz full_range %arg0, %arg0
func.func @round_trip(%a: f32) {
  %0 = simt.fadd round<nearest> %a, %a : f32
  %1 = simt.fma round<down> ftz %a, %a, %a : f32
  %2 = simt.fconvert round<zero> finite %a : f32 to f8E5M2
  %3 = simt.float_to_int <up> signed %a : f32 to i16
  %4 = simt.approximate_div ftz full_range %a, %a
  return
}

// -----

func.func @sine_of_double(%a: f64) {
  // expected-error @below {{takes f64 only for rcp and rsqrt with ftz}}
  %0 = simt.approximate <sin> ftz %a : f64
  return
}
