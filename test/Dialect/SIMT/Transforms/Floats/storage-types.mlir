// RUN: ptx-opt %s --simt-legalize-floats=flush-subnormals \
// RUN:   | FileCheck %s --implicit-check-not=bf16 --implicit-check-not=f8E

// CHECK-LABEL: @carried(%arg0: i1, %arg1: vector<2xi16>) -> i16
// CHECK: arith.constant 16256 : i16
// CHECK: arith.constant dense<16384> : vector<2xi16>
// CHECK: ^bb1(%{{.*}}: i16):
func.func @carried(%condition: i1, %pair: vector<2xbf16>) -> bf16 {
  %one = arith.constant 1.0 : bf16
  %twos = arith.constant dense<2.0> : vector<2xbf16>
  %chosen = arith.select %condition, %pair, %twos : vector<2xbf16>
  %low = vector.extract %chosen[0] : bf16 from vector<2xbf16>
  cf.cond_br %condition, ^join(%one : bf16), ^join(%low : bf16)
^join(%result: bf16):
  return %result : bf16
}

// The option is about f32 alone, though the sum is computed in f32.
// CHECK-LABEL: @keeps_subnormals
// CHECK: call @__simt_scaled_fma_f32(
func.func @keeps_subnormals(%a: bf16, %b: bf16) -> f8E4M3FN {
  %sum = simt.fadd %a, %b : bf16
  %byte = simt.fconvert %sum : bf16 to f8E4M3FN
  return %byte : f8E4M3FN
}
