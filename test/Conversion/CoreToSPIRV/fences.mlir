// DEFINE: %{serialize} = mlir-translate --no-implicit-module --serialize-spirv
// RUN: ptx-opt %s --convert-core-to-spirv=client-api=vulkan -o %t.vk.mlir
// RUN: FileCheck %s --check-prefix=VK < %t.vk.mlir
// RUN: %{serialize} %t.vk.mlir | spirv-val --target-env vulkan1.3 -
// RUN: ptx-opt %s --convert-core-to-spirv -o %t.cl.mlir
// RUN: FileCheck %s --check-prefix=CL < %t.cl.mlir
// RUN: %{serialize} %t.cl.mlir | spirv-val --target-env spv1.4 -

func.func @k() attributes {simt.kernel = #simt.kernel<parameters = []>, simt.hidden_arguments = []} {
  // VK: spirv.MemoryBarrier <Workgroup>, <Acquire|UniformMemory|WorkgroupMemory|MakeVisible>
  // CL: spirv.MemoryBarrier <Workgroup>, <Acquire|WorkgroupMemory|CrossWorkgroupMemory>
  simt.fence <acquire> <block>
  // VK: spirv.MemoryBarrier <QueueFamily>, <Release|UniformMemory|WorkgroupMemory|MakeAvailable>
  // CL: spirv.MemoryBarrier <Device>, <Release|WorkgroupMemory|CrossWorkgroupMemory>
  simt.fence <release> <device>
  // VK: spirv.MemoryBarrier <QueueFamily>, <AcquireRelease|UniformMemory|WorkgroupMemory|MakeAvailable|MakeVisible>
  // CL: spirv.MemoryBarrier <Device>, <AcquireRelease|WorkgroupMemory|CrossWorkgroupMemory>
  simt.fence <acq_rel> <system>
  // CL: spirv.MemoryBarrier <Device>, <SequentiallyConsistent|WorkgroupMemory|CrossWorkgroupMemory>
  simt.fence <seq_cst> <device>

  %all = arith.constant -1 : i32
  // VK: spirv.ControlBarrier <Subgroup>, <Subgroup>, <AcquireRelease|UniformMemory|WorkgroupMemory|MakeAvailable|MakeVisible>
  // CL: spirv.ControlBarrier <Subgroup>, <Subgroup>, <AcquireRelease|WorkgroupMemory|CrossWorkgroupMemory>
  simt.warp_barrier mask %all
  // VK: spirv.ControlBarrier <Subgroup>, <Subgroup>, <AcquireRelease|WorkgroupMemory|MakeAvailable|MakeVisible>
  // CL: spirv.ControlBarrier <Subgroup>, <Subgroup>, <AcquireRelease|WorkgroupMemory>
  simt.warp_barrier mask %all {simt.shared_only}
  // VK: spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory|MakeAvailable|MakeVisible>
  // CL: spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>
  simt.barrier {simt.shared_only}
  return
}
