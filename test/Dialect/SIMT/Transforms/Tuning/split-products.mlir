// DEFINE: %{units} = --simt-set-target=fields=matrix_f16_f32=9,matrix_bf16_f32=21,matrix_s8_s32=9
// RUN: ptx-opt %s %{units},matrix_subnormals=true --simt-split-products \
// RUN:   | FileCheck %s --check-prefixes=CHECK,KEEPS
// RUN: ptx-opt %s %{units} --simt-split-products | FileCheck %s --check-prefixes=CHECK,FLUSHES

// CHECK-LABEL: @narrow
// CHECK-COUNT-2: simt.mma <f16>[{{.*}}] * <f16>
// CHECK-COUNT-5: simt.mma <s8>[{{.*}}] * <s8>
// CHECK-NOT: saturate
// CHECK: arith.minsi
// CHECK: simt.mma <b1>
func.func @narrow() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %x = simt.lane_id
  %c = arith.constant 1.0 : f32
  %floats:2 = simt.mma <e4m3>[%x] * <e5m2>[%x] + <f32>[%c, %c] -> <f32> : (i32, i32, f32, f32) -> (f32, f32)
  %nibbles:2 = simt.mma <s4>[%x] * <u4>[%x] + <s32>[%x, %x] -> <s32> : (i32, i32, i32, i32) -> (i32, i32)
  %mixed:2 = simt.mma <u8>[%x] * <s8>[%x] + <s32>[%x, %x] -> <s32> saturate : (i32, i32, i32, i32) -> (i32, i32)
  %bits:2 = simt.mma <b1>[%x] * <b1>[%x] + <s32>[%x, %x] -> <s32> : (i32, i32, i32, i32) -> (i32, i32)
  return
}

// Consecutive products share one vote.
// CHECK-LABEL: @tf32
// KEEPS: simt.ballot
// KEEPS-NOT: simt.ballot
// KEEPS-COUNT-4: simt.mma <bf16>
// KEEPS-COUNT-2: simt.mma <tf32>{{.*}} {simt.standby}
// FLUSHES-NOT: bf16
func.func @tf32() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %x = simt.lane_id
  %c = arith.constant 1.0 : f32
  %d:2 = simt.mma <tf32>[%x] * <tf32>[%x] + <f32>[%c, %c] -> <f32> : (i32, i32, f32, f32) -> (f32, f32)
  %e:2 = simt.mma <tf32>[%x] * <tf32>[%x] + <f32>[%d#0, %d#1] -> <f32> : (i32, i32, f32, f32) -> (f32, f32)
  return
}
