// RUN: ptx-opt %s --convert-core-to-amdgpu=chip=gfx942 | mlir-translate --mlir-to-llvmir | FileCheck %s

// CHECK: target triple = "amdgcn-amd-amdhsa"

// A kernel that reaches no hidden argument takes only its parameters.
// CHECK: define protected amdgpu_kernel void @plain(
// CHECK-SAME: byref([1 x i8]) align 1 %0, ptr addrspace(4) byref([24 x i8]) align 8 %1) #[[PLAIN:[0-9]+]]
func.func @plain() attributes {simt.kernel = #simt.kernel<parameters = [
    #simt.parameter<offset = 0, size = 1, alignment = 1>,
    #simt.parameter<offset = 8, size = 24, alignment = 8>], max_threads = 128>} {
  // CHECK:      %[[SEGMENT:.*]] = call ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
  // CHECK-NEXT: getelementptr i8, ptr addrspace(4) %[[SEGMENT]], i32 16
  %offset = arith.constant 16 : i32
  %0 = simt.load <param> %offset : i32 -> i64
  // CHECK:      @llvm.amdgcn.implicitarg.ptr()
  // CHECK-NEXT: getelementptr {{.*}} i32 14
  // CHECK-NEXT: load i16
  %1 = gpu.block_dim y
  // CHECK:      getelementptr {{.*}} i32 8
  // CHECK-NEXT: load i32
  %2 = gpu.grid_dim z
  // CHECK: @llvm.amdgcn.workitem.id.z()
  %3 = gpu.thread_id z
  // CHECK: @llvm.amdgcn.workgroup.id.y()
  %4 = gpu.block_id y
  return
}

// What a function needs comes last, just below the implicit arguments.
// CHECK-LABEL: define internal i64 @status(
// CHECK:      @llvm.amdgcn.implicitarg.ptr()
// CHECK-NEXT: getelementptr {{.*}} i32 -8
func.func private @status() -> i64 {
  %0 = simt.hidden_argument <status> : i64
  return %0 : i64
}

// CHECK-LABEL: @hidden(
// CHECK-SAME: align 4 %0, {{.*}} align 8 %1, {{.*}} align 8 %2)
// CHECK-SAME: #[[HIDDEN:[0-9]+]] !reqd_work_group_size
func.func @hidden() attributes {simt.kernel = #simt.kernel<parameters = [
    #simt.parameter<offset = 0, size = 4, alignment = 4>], block_size = [8, 4, 2]>} {
  // CHECK: getelementptr {{.*}} i32 16
  %0 = simt.hidden_argument <status> : i64
  // CHECK: getelementptr {{.*}} i32 8
  %1 = simt.hidden_argument <scratch> : i64
  %2 = func.call @status() : () -> i64
  return
}

// CHECK-LABEL: @loop(
func.func private @loop(%again: i1) {
  cf.br ^head
^head:
  // CHECK: br i1 %0, label %{{[0-9]+}}, label %{{[0-9]+$}}
  cf.cond_br %again, ^latch, ^done {simt.no_unroll}
^latch:
  // CHECK: br label {{.*}} !llvm.loop
  cf.br ^head
^done:
  return
}

// CHECK-DAG: attributes #[[PLAIN]] = {{.*}} "amdgpu-flat-work-group-size"="1,128" {{.*}} "target-cpu"="gfx942"
// CHECK-DAG: attributes #[[HIDDEN]] = {{.*}} "amdgpu-flat-work-group-size"="64,64"
// CHECK-DAG: !"amdhsa_code_object_version", i32 500
// CHECK-DAG: !"llvm.loop.unroll.disable"
