// The default profile flushes subnormals, and has no exact division.
// RUN: ptx-opt %s --split-input-file --simt-legalize-floats --canonicalize \
// RUN:   | FileCheck %s

// A guard leaves nothing to contract.
// CHECK-LABEL: @tiny_operands
// CHECK:   %[[FAST:.*]] = arith.mulf %arg0, %arg1 : f32
// CHECK:   cf.cond_br %{{.*}} weights([1, 2000]), ^bb1, ^bb3(%[[FAST]] : f32)
// CHECK: ^bb1:
// CHECK:   cf.cond_br %{{.*}} weights([1, 2000]), ^bb2, ^bb3(%[[FAST]] : f32)
// CHECK: ^bb2:
// CHECK:   call @__simt_scaled_fma_f32(
// CHECK-NOT: @__simt_round
func.func @tiny_operands(%a: f32, %b: f32) -> f32 {
  %product = simt.fmul contract %a, %b : f32
  return %product : f32
}

// -----

// The driver must not see a narrowing next to a widening.
// CHECK-LABEL: @round_trip
// CHECK: arith.truncf
// CHECK: arith.ori
// CHECK: arith.extf
module attributes {simt.target = {rounded_convert = 16, subnormal_convert = 16}} {
func.func @round_trip(%a: f32) -> f32 {
  %half = simt.fconvert %a : f32 to f16
  %single = simt.fconvert %half : f16 to f32
  return %single : f32
}
}

// -----

// Only the first operands need flushing, and nothing needs the library.
// CHECK-LABEL: @ftz
// CHECK-COUNT-4: arith.select
// CHECK-NOT: {{arith.select|call}}
// CHECK: return
func.func @ftz(%a: f32, %b: f32) -> f32 {
  %product = simt.fmul ftz %a, %b : f32
  %sum = simt.fadd ftz %product, %product : f32
  return %sum : f32
}

// -----

// The library is linked once, and yields to the program's own names.
// CHECK-LABEL: @__simt_div_f32(
// CHECK:   arith.divf %{{.*}}, %arg1 fastmath<afn>
// CHECK:   call @[[DIV:__simt_div_f32_[0-9]+]](
// CHECK:   call @[[DIV]](
// CHECK:     func.func private @[[DIV]](
// CHECK-NOT: func.func private @__simt_div
func.func @__simt_div_f32(%a: f32, %b: f32) -> f32 {
  %first = simt.fdiv %a, %b : f32
  %second = simt.fdiv round<up> %first, %b : f32
  return %second : f32
}

// -----

// A contracted fma would flush what the sum and the product keep.
// CHECK-LABEL: @flushing_fma
// CHECK-NEXT: arith.addf %arg0, %arg1 : f32
module attributes {simt.target = {subnormal_add = 32}} {
func.func @flushing_fma(%a: f32, %b: f32) -> f32 {
  %sum = simt.fadd contract %a, %b : f32
  return %sum : f32
}
}

// -----

// CHECK-LABEL: @unfused
// CHECK-NOT: math.fma
// CHECK: call @__simt_fma_f64(
module attributes {simt.target = {rounded_fma = 0}} {
func.func @unfused(%a: f64) -> f64 {
  %fused = simt.fma %a, %a, %a : f64
  return %fused : f64
}
}

// -----

// A region of one block cannot branch.
// CHECK-LABEL: @in_region
// CHECK: simt.atomic_update
// CHECK-NEXT: ^bb0
// CHECK-NOT: cf.cond_br
// CHECK: func.call @__simt_scaled_fma_f32(
// CHECK: simt.yield
func.func @in_region(%address: i64, %a: f32) {
  %old = simt.atomic_update <global> %address <device> : i64 -> i32 {
  ^bb0(%bits: i32):
    %value = arith.bitcast %bits : i32 to f32
    %sum = simt.fadd %value, %a : f32
    %new = arith.bitcast %sum : f32 to i32
    simt.yield %new : i32
  }
  return
}
