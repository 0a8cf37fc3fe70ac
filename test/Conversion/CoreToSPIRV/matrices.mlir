// REQUIRES: recent-spirv-val
// RUN: ptx-opt %s --convert-core-to-spirv=client-api=vulkan -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: mlir-translate --no-implicit-module --serialize-spirv %t.mlir \
// RUN:   | spirv-val --target-env vulkan1.3 -

#kernel = #simt.kernel<parameters = [], block_size = [32, 1, 1]>

module attributes {simt.target = {
    matrix_f16_f32 = 9, matrix_f16_f16 = 8, matrix_bf16_f32 = 20,
    matrix_s8_s32 = 8, matrix_u8_s32 = 8}} {
  // The second register of `a` is the lower left tile: third in row-major order.
  // CHECK-LABEL: spirv.func @row_major
  // CHECK: CompositeInsert {{.*}}[0 : i32] : f16 into !spirv.coopmatrix<16x16xf16, Subgroup, MatrixA>
  // CHECK: CompositeInsert {{.*}}[1 : i32]
  // CHECK: CompositeInsert {{.*}}[4 : i32]
  // CHECK: CompositeInsert {{.*}}[5 : i32]
  // CHECK: CompositeInsert {{.*}}[2 : i32]
  // CHECK: CooperativeMatrixMulAdd {{.*}} -> !spirv.coopmatrix<16x8xf32, Subgroup, MatrixAcc>
  func.func @row_major() attributes {simt.kernel = #kernel} {
    %x = arith.constant 1 : i32
    %c = arith.constant 1.0 : f32
    %d:4 = simt.mma <f16>[%x, %x, %x, %x] * <f16>[%x, %x] + <f32>[%c, %c, %c, %c] -> <f32>
        : (i32, i32, i32, i32, i32, i32, f32, f32, f32, f32) -> (f32, f32, f32, f32)
    return
  }

  // Half as deep: the rest of each factor stays zero.
  // CHECK-LABEL:   spirv.func @shallow
  // CHECK-COUNT-4:   CompositeInsert {{.*}} MatrixA>
  // CHECK-NOT:       CompositeInsert {{.*}} MatrixA>
  // CHECK:           CooperativeMatrixMulAdd {{.*}} -> !spirv.coopmatrix<16x8xf16
  // CHECK-COUNT-2:   Bitcast {{.*}} : vector<2xf16> to i32
  func.func @shallow() attributes {simt.kernel = #kernel} {
    %x = arith.constant 1 : i32
    %d:2 = simt.mma <f16>[%x, %x] * <f16>[%x] + <f16>[%x, %x] -> <f16>
        : (i32, i32, i32, i32, i32) -> (i32, i32)
    return
  }

  // Twice as wide: the sums are the left tiles of a row-major matrix.
  // CHECK-LABEL: spirv.func @wide
  // CHECK:      %[[D:.*]] = spirv.KHR.CooperativeMatrixMulAdd {{.*}}16x16xbf16, Subgroup, MatrixB>
  // CHECK-NEXT: CompositeExtract %[[D]][0 : i32]
  // CHECK-NEXT: CompositeExtract %[[D]][1 : i32]
  // CHECK-NEXT: CompositeExtract %[[D]][4 : i32]
  // CHECK-NEXT: CompositeExtract %[[D]][5 : i32]
  func.func @wide() attributes {simt.kernel = #kernel} {
    %x = arith.constant 1 : i32
    %c = arith.constant 1.0 : f32
    %d:4 = simt.mma <bf16>[%x, %x, %x, %x] * <bf16>[%x, %x] + <f32>[%c, %c, %c, %c] -> <f32>
        : (i32, i32, i32, i32, i32, i32, f32, f32, f32, f32) -> (f32, f32, f32, f32)
    return
  }

  // CHECK-LABEL: spirv.func @bytes
  // CHECK: CooperativeMatrixMulAdd {{.*}} <ASigned|BSigned|CSigned|ResultSigned> : !spirv.coopmatrix<16x32xi8
  // CHECK: CooperativeMatrixMulAdd %{{.*}}, %{{.*}}, %{{[0-9]+}} : !spirv.coopmatrix<16x32xi8
  func.func @bytes() attributes {simt.kernel = #kernel} {
    %x = arith.constant 1 : i32
    %d:2 = simt.mma <s8>[%x] * <s8>[%x] + <s32>[%x, %x] -> <s32>
        : (i32, i32, i32, i32) -> (i32, i32)
    %e:2 = simt.mma <u8>[%x] * <u8>[%x] + <s32>[%d#0, %d#1] -> <s32>
        : (i32, i32, i32, i32) -> (i32, i32)
    return
  }
}
