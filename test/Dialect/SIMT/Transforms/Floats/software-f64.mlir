// Without `has_f64`, no f64 is left, even of upstream's own ops.
// RUN: ptx-opt %s --split-input-file --simt-legalize-floats --verify-diagnostics \
// RUN:   | FileCheck %s --implicit-check-not='{{[ x<(]f64}}'

// CHECK-LABEL: func @upstream(
// CHECK-SAME:    i64, %{{.*}}: f32, %{{.*}}: vector<2xi64>) -> (i32, vector<2xi64>)
// CHECK:         memref.alloca() : memref<i64>
// CHECK-COUNT-3: call @__simt_{{.*}}_f64(
func.func @upstream(%x: f64, %narrow: f32, %pair: vector<2xf64>)
    -> (i32, vector<2xf64>) {
  %slot = memref.alloca() : memref<f64>
  %wide = arith.extf %narrow : f32 to f64
  %difference = arith.subf %x, %wide : f64
  memref.store %difference, %slot[] : memref<f64>
  %floor = math.floor %difference : f64
  %whole = arith.fptosi %floor : f64 to i32
  %squares = arith.mulf %pair, %pair : vector<2xf64>
  return %whole, %squares : i32, vector<2xf64>
}

// -----

func.func @unknown(%x: f64) -> f64 {
  // expected-error @+1 {{'math.tan' op has no software form, and the target has no f64}}
  %tangent = math.tan %x : f64
  return %tangent : f64
}
