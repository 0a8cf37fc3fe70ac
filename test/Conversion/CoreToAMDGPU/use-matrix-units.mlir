// RUN: ptx-opt %s --amdgpu-use-matrix-units=chip=gfx1201 | FileCheck %s --check-prefixes=CHECK,WMMA
// RUN: ptx-opt %s --amdgpu-use-matrix-units=chip=gfx942 | FileCheck %s --check-prefixes=CHECK,MFMA
// RUN: ptx-opt %s --amdgpu-use-matrix-units=chip=gfx90a | FileCheck %s --check-prefixes=CHECK,MFMA,TINY
// RUN: ptx-opt %s --amdgpu-use-matrix-units=chip=gfx1030 | FileCheck %s --implicit-check-not=llvm.amdgcn

// CHECK-LABEL: @halves
// WMMA:     "llvm.amdgcn.wmma.f32.16x16x16.f16"{{.*}}(vector<8xf16>, vector<8xf16>, vector<8xf32>)
// WMMA-NOT: simt.mma
// TINY:     arith.minui
// MFMA:     "llvm.amdgcn.ballot"
// MFMA:     cf.cond_br %{{.*}}, ^[[FAST:.*]], ^[[SLOW:.*]]
// MFMA:     ^[[FAST]]:
// MFMA-COUNT-2: "llvm.amdgcn.mfma.f32.16x16x16f16"
// MFMA:     ^[[SLOW]]:
// MFMA-NEXT: simt.mma {{.*}}simt.standby
func.func @halves(%a: i32, %b: i32, %c: i32) -> i32 {
  %d:2 = simt.mma <f16> [%a, %b] * <f16> [%b] + <f16> [%c, %c] -> <f16>
      : (i32, i32, i32, i32, i32) -> (i32, i32)
  return %d#1 : i32
}

// CHECK-LABEL: @doubles
// CHECK-NEXT: simt.mma
func.func @doubles(%a: f64) -> f64 {
  %d:2 = simt.mma <f64> [%a] * <f64> [%a] + <f64> [%a, %a] -> <f64>
      : (f64, f64, f64, f64) -> (f64, f64)
  return %d#0 : f64
}
