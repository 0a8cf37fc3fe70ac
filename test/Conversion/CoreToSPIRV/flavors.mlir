// DEFINE: %{serialize} = mlir-translate --no-implicit-module --serialize-spirv
// RUN: ptx-opt %s --convert-core-to-spirv=client-api=vulkan -o %t.vk.mlir
// RUN: FileCheck %s --check-prefixes=CHECK,VK < %t.vk.mlir
// RUN: %{serialize} %t.vk.mlir | spirv-val --target-env vulkan1.3 -
// RUN: ptx-opt %s --convert-core-to-spirv -o %t.cl.mlir
// RUN: FileCheck %s --check-prefixes=CHECK,CL < %t.cl.mlir
// RUN: %{serialize} %t.cl.mlir | spirv-val --target-env spv1.4 -

// VK: spirv.module PhysicalStorageBuffer64 Vulkan
// VK-DAG: !spirv.array<4 x vector<4xf32>, stride=16> [0]), Block>, Workgroup>
// VK-DAG: !spirv.array<16 x f32, stride=4> [0]), Block>, Workgroup>
// CL: spirv.module Physical64 OpenCL
// CL: spirv.func @k(%{{.*}}: i32, %{{.*}}: !spirv.ptr<vector<4xi32>, Workgroup>)
func.func @k() attributes {
    simt.kernel = #simt.kernel<
        parameters = [#simt.parameter<offset = 0, size = 4, alignment = 4>],
        block_size = [8, 8, 1]>,
    simt.hidden_arguments = [#simt.hidden_kind<shared_memory>],
    simt.static_shared_bytes = 64} {
  %zero = arith.constant 0 : i32
  %n2 = arith.constant 256 : i32
  // VK: spirv.Load "PushConstant"
  %n = simt.load <param> %zero : i32 -> i32
  // VK: spirv.GL.UMax
  // CL: spirv.CL.u_max
  %larger = arith.maxui %n, %n2 : i32
  %p = arith.extui %larger : i32 to i64
  // VK: spirv.Load "PhysicalStorageBuffer" %{{.*}} ["Aligned|NonPrivatePointer", 16] : vector<4xf32>
  // CL: spirv.Load "CrossWorkgroup" %{{.*}} ["Aligned", 16] : vector<4xf32>
  %v = simt.load <global> %p : i64 -> vector<4xf32>
  simt.store <shared> %zero, %v : i32, vector<4xf32>
  // CHECK: spirv.ControlBarrier <Workgroup>, <Workgroup>
  // VK-SAME: UniformMemory
  // CL-SAME: CrossWorkgroupMemory
  simt.barrier
  %x = simt.load <shared> %n : i32 -> f32

  // Results are phis, or values that dominate: no variable is needed.
  // CHECK-NOT: spirv.Variable
  // CHECK: spirv.mlir.loop
  %sum = simt.loop (%x) : (f32) -> f32 {
  ^bb0(%a: f32):
    %small = arith.cmpf olt, %a, %x : f32
    // CHECK: spirv.mlir.selection -> f32
    %b = scf.if %small -> f32 {
      // VK: spirv.FMul %{{.*}} {no_contraction}
      %exact = arith.mulf %a, %a : f32
      scf.yield %exact : f32
    } else {
      // CHECK: spirv.FAdd %{{[^{]*}} : f32
      %loose = arith.addf %a, %x fastmath<contract> : f32
      scf.yield %loose : f32
    }
    simt.break_if %small with %b : f32
    simt.yield %b : f32
  }
  simt.store <global> %p, %sum : i64, f32
  return
}
// VK: spirv.ExecutionMode @k "LocalSize", 64, 1, 1
// CL: spirv.ExecutionMode @k "ContractionOff"
