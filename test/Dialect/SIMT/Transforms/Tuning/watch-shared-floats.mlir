// RUN: ptx-opt %s --simt-watch-shared-floats | FileCheck %s
// RUN: sed 's|^  // OTHER STORE||' %s | ptx-opt --simt-watch-shared-floats \
// RUN:   | FileCheck %s --check-prefix=SAME
// RUN: sed 's|^  // INDEX STORE||' %s | ptx-opt --simt-watch-shared-floats \
// RUN:   | FileCheck %s --check-prefix=SAME
// RUN: ptx-opt %s --simt-set-target=fields=subnormal_fma=32 \
// RUN:   --simt-watch-shared-floats | FileCheck %s --check-prefix=SAME
// RUN: ptx-opt %s --simt-set-target=fields=shared_bytes=64 \
// RUN:   --simt-watch-shared-floats | FileCheck %s --check-prefix=SAME

// SAME-NOT: simt.no_subnormals
// SAME:     return

// The flag is cleared.
// CHECK:      memref.get_global @k.scratch
// CHECK:      simt.store <shared> %[[FLAG:.*]], %c0_i32{{.*}} relaxed <block>
// CHECK-NEXT: simt.barrier
// The sum's first value is checked before the loop, and the tile before others
// can see it.
// CHECK:      %[[FIRST:.*]] = simt.load <global>
// CHECK-NEXT: arith.bitcast %[[FIRST]]
// CHECK:      simt.store <shared> %[[FLAG]], %c1_i32{{.*}} relaxed <block>
// CHECK:      %[[MINE:.*]] = simt.load <global>
// CHECK:      arith.bitcast %[[MINE]]
// CHECK:      simt.store <shared> %[[FLAG]], %c1_i32{{.*}} relaxed <block>
// CHECK:      simt.barrier
// CHECK:      simt.load <shared> %[[FLAG]] relaxed <block>
// CHECK:      cf.cond_br
// CHECK-COUNT-4: simt.fma {{.*}} {simt.no_subnormals} : f32
// A factor from elsewhere still needs a guard, but the other needs no check.
// CHECK-NEXT: simt.fadd {{.*}} {simt.grain = -63 : i32
// CHECK-NEXT: simt.fma {{[^{]*}} : f32
// CHECK-COUNT-4: simt.fma {{.*}} {simt.doubted} : f32
// CHECK:      simt.barrier

!tile = memref<64xi8, #simt.space<shared>>
memref.global @tile : !tile = uninitialized {alignment = 16}

func.func @k() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %origin = arith.constant 0 : i64
  %byte = arith.constant 1 : i8
  %more = arith.constant true
  %variable = memref.get_global @tile : !tile
  %tile = simt.address_of %variable : !tile -> i32
  %index = arith.addi %tile, %tile : i32
  %first = simt.load <global> %origin : i64 -> f32
  cf.br ^loop(%first : f32)
^loop(%s0: f32):
  %mine = simt.load <global> %origin : i64 -> f32
  simt.store <shared> %tile, %mine : i32, f32
  // INDEX STORE simt.store <shared> %tile, %index : i32, i32
  // OTHER STORE simt.store <shared> %tile, %byte : i32, i8
  simt.barrier
  %pair = simt.load <shared> %tile : i32 -> vector<2xf32>
  %a = vector.extract %pair[0] : f32 from vector<2xf32>
  %b = vector.extract %pair[1] : f32 from vector<2xf32>
  %s1 = simt.fma %a, %a, %s0 : f32
  %s2 = simt.fma %a, %b, %s1 : f32
  %s3 = simt.fma %b, %b, %s2 : f32
  %s4 = simt.fma %b, %a, %s3 : f32
  %sum = simt.fadd %a, %b : f32
  %other = simt.fma %sum, %mine, %mine : f32
  simt.store <global> %origin, %other : i64, f32
  simt.barrier
  cf.cond_br %more, ^loop(%s4 : f32), ^done
^done:
  simt.store <global> %origin, %s4 : i64, f32
  return
}
