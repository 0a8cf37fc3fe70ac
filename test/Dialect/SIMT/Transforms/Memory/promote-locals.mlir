// RUN: ptx-opt %s --simt-promote-locals --canonicalize | FileCheck %s

!local = memref<16xi8, #simt.space<local>>

// CHECK-LABEL: @constant_indices
// CHECK-SAME: (%[[C:.*]]: i1, %[[X:.*]]: f32, %[[Y:.*]]: f32)
// CHECK-NEXT: %[[R:.*]] = arith.select %[[C]], %[[Y]], %[[X]]
// CHECK-NEXT: return %[[R]]
func.func @constant_indices(%c: i1, %x: f32, %y: f32) -> f32 {
  %array = memref.alloca() {alignment = 4} : !local
  %base = simt.address_of %array : !local -> i32
  %eight = arith.constant 8 : i32
  %at = arith.addi %base, %eight : i32
  simt.store <local> %at, %x : i32, f32
  cf.cond_br %c, ^again, ^done
^again:
  simt.store <local> %at, %y : i32, f32
  cf.br ^done
^done:
  %r = simt.load <local> %at : i32 -> f32
  return %r : f32
}

// CHECK-LABEL: @overlapping
// CHECK-NEXT: %[[R:.*]] = arith.constant 16 : i32
// CHECK-NEXT: return %[[R]]
func.func @overlapping() -> i32 {
  %array = memref.alloca() {alignment = 4} : !local
  %base = simt.address_of %array : !local -> i32
  %word = arith.constant 0x11 : i32
  %byte = arith.constant 0x10 : i8
  simt.store <local> %base, %word : i32, i32
  simt.store <local> %base, %byte : i32, i8
  %r = simt.load <local> %base : i32 -> i32
  return %r : i32
}

// CHECK-LABEL: @variable_index
// CHECK: memref.alloca
// CHECK: simt.load <local>
func.func @variable_index(%i: i32) -> i32 {
  %array = memref.alloca() {alignment = 4} : !local
  %base = simt.address_of %array : !local -> i32
  %at = arith.addi %base, %i : i32
  %r = simt.load <local> %at : i32 -> i32
  return %r : i32
}

// CHECK-LABEL: @escapes
// CHECK: memref.alloca
func.func @escapes(%p: i64) {
  %array = memref.alloca() {alignment = 4} : !local
  %base = simt.address_of %array : !local -> i32
  simt.store <global> %p, %base : i64, i32
  return
}
