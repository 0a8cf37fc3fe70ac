// RUN: ptx-opt %s --simt-set-target=fields=global_atomic_add_f32=true --convert-core-to-spirv=client-api=vulkan -o %t.vk.mlir
// RUN: FileCheck %s --check-prefixes=CHECK,VK -DGLOBAL=PhysicalStorageBuffer -DDEVICE=QueueFamily < %t.vk.mlir
// RUN: ptx-translate --serialize-spirv %t.vk.mlir -o %t.vk.spv
// RUN: spirv-val --target-env vulkan1.3 %t.vk.spv
// RUN: spirv-dis %t.vk.spv | FileCheck %s --check-prefix=BINARY
// RUN: ptx-opt %s --simt-set-target='profile=opencl fields=global_atomic_add_f32=true' --convert-core-to-spirv -o %t.cl.mlir
// RUN: FileCheck %s --check-prefixes=CHECK,CL -DGLOBAL=CrossWorkgroup -DDEVICE=Device < %t.cl.mlir
// RUN: ptx-translate --serialize-spirv %t.cl.mlir -o %t.cl.spv
// RUN: spirv-val --target-env spv1.4 %t.cl.spv
// RUN: spirv-dis %t.cl.spv | FileCheck %s --check-prefix=BINARY

// The stock serialiser alone gives a valid module too.
// RUN: mlir-translate --no-implicit-module --serialize-spirv %t.vk.mlir | spirv-val --target-env vulkan1.3 -

// CHECK: spirv.module
// CHECK-SAME: Int64Atomics
// CHECK-SAME: AtomicFloat32AddEXT
// CHECK-SAME: SPV_EXT_shader_atomic_float_add

// CHECK-LABEL: spirv.func @accesses
func.func @accesses() attributes {
    simt.kernel = #simt.kernel<parameters = []>,
    simt.hidden_arguments = [#simt.hidden_kind<shared_memory>],
    simt.static_shared_bytes = 16} {
  %p = arith.constant 256 : i64
  %a = arith.constant 0 : i32
  // VK: spirv.AtomicOr <QueueFamily> <Volatile> %{{.*}}, %cst0_i64 : !spirv.ptr<i64, PhysicalStorageBuffer>
  // CL: spirv.AtomicOr <Device> <WorkgroupMemory|CrossWorkgroupMemory> %{{.*}}, %cst0_i64
  // BINARY: OpAtomicLoad %ulong
  %wide = simt.load <global> %p relaxed <system> : i64 -> i64
  // CHECK: spirv.AtomicExchange <Workgroup> {{.*}} : !spirv.ptr<i32, Workgroup>
  // BINARY: OpAtomicStore
  simt.store <shared> %a, %a relaxed <block> : i32, i32

  // No atomic has 16 bytes.
  // CHECK:      spirv.MemoryBarrier <[[DEVICE]]>, <Acquire|
  // CHECK-NEXT: spirv.Load "[[GLOBAL]]" %{{.*}} ["Volatile|Aligned
  %pair = simt.load <global> %p relaxed <device> : i64 -> vector<2xi64>
  // CHECK:      spirv.Store "[[GLOBAL]]" %{{.*}} ["Volatile|Aligned
  // CHECK-NEXT: spirv.MemoryBarrier <[[DEVICE]]>, <Release|
  simt.store <global> %p, %pair relaxed <device> : i64, vector<2xi64>
  return
}

// CHECK-LABEL: spirv.func @updates
func.func @updates() attributes {simt.kernel = #simt.kernel<parameters = []>, simt.hidden_arguments = []} {
  %p = arith.constant 256 : i64
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %real = arith.constant 1.0 : f32
  // These two stay what they are, though they could pass for a load and a store.
  // CHECK: spirv.AtomicOr <[[DEVICE]]> <None> {{.*}} : !spirv.ptr<i32, [[GLOBAL]]>
  // BINARY: OpAtomicOr
  %0 = simt.atomic <or> <global> %p, %zero <device> : i64, i32
  // CHECK: spirv.AtomicExchange <Workgroup> <None>
  // BINARY: OpAtomicExchange
  %1 = simt.atomic <exchange> <global> %p, %one <block> : i64, i32
  // CHECK: spirv.AtomicIAdd <[[DEVICE]]> <None> {{.*}} : !spirv.ptr<i64, [[GLOBAL]]>
  %2 = simt.atomic <add> <global> %p, %p <system> : i64, i64
  // CHECK: spirv.AtomicAnd
  %3 = simt.atomic <and> <global> %p, %one <device> : i64, i32
  // CHECK: spirv.AtomicXor
  %4 = simt.atomic <xor> <global> %p, %one <device> : i64, i32
  // CHECK: spirv.AtomicSMin
  %5 = simt.atomic <smin> <global> %p, %one <device> : i64, i32
  // CHECK: spirv.AtomicSMax
  %6 = simt.atomic <smax> <global> %p, %one <device> : i64, i32
  // CHECK: spirv.AtomicUMin
  %7 = simt.atomic <umin> <global> %p, %one <device> : i64, i32
  // CHECK: spirv.AtomicUMax
  %8 = simt.atomic <umax> <global> %p, %one <device> : i64, i32
  // CHECK: spirv.EXT.AtomicFAdd <[[DEVICE]]> <None>
  %9 = simt.atomic <fadd> <global> %p, %real <device> : i64, f32
  // SPIR-V takes the new value first.
  // CHECK: spirv.AtomicCompareExchange <[[DEVICE]]> <None> <None> %{{.*}}, %cst1_i32, %cst0_i32
  %10 = simt.compare_exchange <global> %p, %zero, %one <device> : i64, i32
  return
}
