// RUN: ptx-opt %s --convert-core-to-amdgpu | mlir-translate --mlir-to-llvmir | FileCheck %s

// CHECK-LABEL: define internal { i32, float } @indirect(
func.func @indirect(%callee: i64) -> (i32, f32) {
  %self = simt.function_address @indirect
  // CHECK: %[[PAIR:.*]] = call { i32, float } %{{.*}}(i64 ptrtoint (ptr @indirect to i64))
  // CHECK: extractvalue { i32, float } %[[PAIR]], 1
  %0:2 = simt.call_indirect %callee(%self) : (i64) -> (i32, f32)
  return %0#0, %0#1 : i32, f32
}

// CHECK-LABEL: @stack(
func.func @stack() -> i32 {
  // CHECK: @llvm.stacksave.p5()
  // CHECK: mul i32 %{{.*}}, 32
  %top = simt.stack_save
  return %top : i32
}
