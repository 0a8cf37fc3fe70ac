// RUN: ptx-opt %s --simt-legalize-floats=flush-subnormals | FileCheck %s
// RUN: ptx-opt %s --simt-set-target=fields=fuses_constants=true \
// RUN:   --simt-legalize-floats=flush-subnormals \
// RUN:   | FileCheck %s --check-prefix=FUSED --implicit-check-not=arith.ori

// CHECK-LABEL: func @constants(
// CHECK:         %[[BITS:.*]] = arith.ori
// CHECK:         %[[HIDDEN:.*]] = arith.bitcast %[[BITS]]
// CHECK:         math.fma %[[HIDDEN]],
// FUSED-LABEL: func @constants(
func.func @constants(%c: f32) -> f32 {
  %k = arith.constant 0.1 : f32
  %r = simt.fma round<nearest> %k, %k, %c : f32
  return %r : f32
}

// The only constant that the factor may be is zero, whose product is exact.
// CHECK-LABEL: func @guarded(
// CHECK-NOT:     arith.ori
// CHECK:         math.fma
func.func @guarded(%isInside: i1, %x: f32, %c: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %k = arith.constant 0.1 : f32
  cf.cond_br %isInside, ^join(%x : f32), ^join(%zero : f32)
^join(%a: f32):
  %r = simt.fma round<nearest> %a, %k, %c : f32
  return %r : f32
}
