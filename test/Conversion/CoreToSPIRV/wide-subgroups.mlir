// DEFINE: %{convert} = --convert-core-to-spirv=client-api=vulkan
// RUN: ptx-opt %s --simt-set-target=fields=masks_uniform_loads=true %{convert} | FileCheck %s --check-prefix=ONE
// RUN: ptx-opt %s --simt-set-target=fields=subgroup_size=64 %{convert} -o %t.mlir
// RUN: FileCheck %s --check-prefix=TWO < %t.mlir
// RUN: mlir-translate --no-implicit-module --serialize-spirv %t.mlir | spirv-val --target-env vulkan1.3 -
// RUN: not ptx-opt %s --simt-set-target=fields=subgroup_size=8 %{convert} 2>&1 | FileCheck %s --check-prefix=NARROW

// With 32 lanes, a shuffle is one instruction and a ballot its first word.
// ONE-NOT: LocalInvocationId
// ONE: spirv.GroupNonUniformShuffle <Subgroup>
// ONE: %[[WORDS:.*]] = spirv.GroupNonUniformBallot
// ONE-NEXT: spirv.CompositeExtract %[[WORDS]][0 : i32]

// With 64, each warp keeps to its own half.
// TWO: %[[HALF:.*]] = spirv.Constant 32
// TWO: %[[START:.*]] = spirv.BitwiseAnd %{{.*}}, %[[HALF]]
// TWO: %[[LANE:.*]] = spirv.BitwiseOr %{{.*}}, %[[START]]
// TWO: spirv.GroupNonUniformShuffle <Subgroup> %{{.*}}, %[[LANE]]
// TWO: %[[WORDS:.*]] = spirv.GroupNonUniformBallot
// TWO: %[[WORD:.*]] = spirv.ShiftRightLogical
// TWO: spirv.VectorExtractDynamic %[[WORDS]][%[[WORD]]]

// NARROW: error: failed to legalize operation 'simt.shuffle'
func.func @k() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %all = arith.constant -1 : i32
  %three = arith.constant 3 : i32
  %p = arith.constant 4096 : i64
  %x = simt.load <global> %p : i64 -> i32
  %y = simt.shuffle <index> %x, %three mask %all
  %same = arith.cmpi eq, %x, %y : i32
  %lanes = simt.ballot %same mask %all
  simt.store <global> %p, %lanes : i64, i32
  return
}
