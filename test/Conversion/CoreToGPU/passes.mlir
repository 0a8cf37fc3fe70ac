// RUN: split-file %s %t
// RUN: ptx-opt %t/ptx.mlir --ptx-prepare-for-gpu | FileCheck %s --check-prefix=PREPARE
// RUN: ptx-opt %t/warps.mlir --simt-keep-only-shuffles | FileCheck %s --check-prefix=KEEP
// RUN: ptx-opt %t/refused.mlir --convert-core-to-gpu --split-input-file --verify-diagnostics

// PREPARE: simt.no_status_buffer
// PREPARE: simt.parameter_types = [f32, !llvm.array<3 x i16>]

// KEEP: simt.no_active_mask
// KEEP: simt.shuffle {{.*}} mask %c-1_i32{{$}}
// KEEP-NEXT: simt.shuffle {{.*}} {simt.unconverged}
// KEEP-NEXT: simt.active_mask {simt.unconverged}

//--- ptx.mlir
ptx.func kernel @k(%a: i64 {ptx.param = #ptx.param<"a", <f32 align 4>>},
                   %b: i64 {ptx.param = #ptx.param<"b", <b8 [6] align 4>>}) {
  ptx.ret
}

//--- warps.mlir
func.func @k() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %all = arith.constant -1 : i32
  %some = arith.constant 3 : i32
  %0 = simt.shuffle <xor> %some, %some mask %all
  %1 = simt.shuffle <xor> %some, %some mask %some
  %2 = simt.active_mask
  return
}

//--- refused.mlir
func.func @clock() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  // expected-error @+1 {{the gpu dialect cannot express a clock}}
  %0 = simt.timer
  return
}

// -----

// expected-error @+1 {{parameter 0 has no type of its size}}
func.func @untyped() attributes {simt.kernel = #simt.kernel<parameters = [
    #simt.parameter<offset = 0, size = 4, alignment = 4>]>} {
  return
}
