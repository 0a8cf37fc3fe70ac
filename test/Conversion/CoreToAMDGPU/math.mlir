// RUN: ptx-opt %s --convert-core-to-amdgpu | FileCheck %s --check-prefixes=CHECK,MIXED
// RUN: ptx-opt %s --convert-core-to-amdgpu=chip=gfx90a | FileCheck %s --check-prefixes=CHECK,SPLIT

// CHECK-LABEL: @approximate
func.func @approximate(%x: f32) -> f32 {
  // CHECK: "llvm.amdgcn.exp2"
  %0 = math.exp2 %x fastmath<afn> : f32
  // CHECK-NEXT: "llvm.amdgcn.log"
  %1 = math.log2 %0 fastmath<afn> : f32
  // CHECK-NEXT: "llvm.amdgcn.rsq"
  %2 = math.rsqrt %1 fastmath<afn> : f32
  // CHECK-NEXT: llvm.mlir.constant(0.159154937 : f32)
  // CHECK-NEXT: llvm.fmul
  // CHECK-NEXT: "llvm.amdgcn.sin"
  %3 = math.sin %2 fastmath<afn> : f32
  // CHECK-NEXT: %[[INVERSE:.*]] = llvm.call_intrinsic "llvm.amdgcn.rcp"(%arg0)
  // CHECK-NEXT: llvm.fmul %{{.*}}, %[[INVERSE]]
  %4 = arith.divf %3, %x fastmath<afn> : f32
  return %4 : f32
}

// CHECK-LABEL: @exact
func.func @exact(%x: f32, %y: f64) -> (f32, f64) {
  // CHECK: llvm.intr.sqrt(%arg0) : (f32)
  %0 = math.sqrt %x : f32
  // CHECK-NEXT: "llvm.minimumnum"
  %1 = arith.minnumf %0, %x : f32
  // CHECK-NEXT: llvm.fdiv %arg1, %arg1 : f64
  %2 = arith.divf %y, %y fastmath<afn> : f64
  return %1, %2 : f32, f64
}

// CHECK-LABEL: @unwritten
// CHECK: %[[ANY:.*]] = llvm.freeze
// CHECK: llvm.return %[[ANY]]
func.func @unwritten() -> i32 {
  %0 = ub.poison : i32
  return %0 : i32
}

// CHECK-LABEL: @dot
func.func @dot(%a: i32, %b: i32) -> i32 {
  // CHECK: "llvm.amdgcn.udot4"
  %0 = simt.dot4 %a, %b, %a
  // MIXED: "llvm.amdgcn.sudot4"
  // SPLIT-COUNT-2: "llvm.amdgcn.sdot4"(%arg1,
  %1 = simt.dot4 %a, signed %b, %0
  return %1 : i32
}
