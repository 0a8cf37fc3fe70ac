// RUN: ptx-opt %s --simt-lower-indirect-calls | FileCheck %s

// Functions are numbered in module order. Other relocations stay.
// CHECK:      memref.global @table {{.*}} = dense<[32, 0, 0, 0, 0, 0, 0, 0, 9, 9, 9, 9, 9, 9, 9, 9]>
// CHECK-SAME:   simt.relocations = [#simt.relocation<offset = 8, size = 8, symbol = @zeros>]
memref.global @table : memref<16xi8, #simt.space<global>> = dense<9> {
  simt.relocations = [#simt.relocation<offset = 0, size = 8, symbol = @floats>,
                      #simt.relocation<offset = 8, size = 8, symbol = @zeros>]}
// CHECK: memref.global @zeros {{.*}} = dense<[0, 48]>
memref.global @zeros : memref<2xi8, #simt.space<global>> = uninitialized {
  simt.relocations = [#simt.relocation<offset = 1, size = 1, symbol = @other_type>]}

func.func private @never_taken(%x: i32) -> i32 { return %x : i32 }
func.func private @integers(%x: i32) -> i32 { return %x : i32 }
func.func private @floats(%x: f32) -> f32 { return %x : f32 }
func.func private @other_type(%x: i64) -> i64 { return %x : i64 }

// CHECK-LABEL: func @caller
// CHECK:         arith.constant 16 : i64
// CHECK:         call @"indirect call"
// CHECK:         simt.trap <invalid_call>
func.func @caller(%f: i64, %x: i32) -> (i32, i64) {
  %g = simt.function_address @integers
  %y = simt.call_indirect %f(%x) : (i32) -> i32
  return %y, %g : i32, i64
}

// CHECK-LABEL: func private @"indirect call"
// CHECK:         cf.switch
// CHECK-NEXT:      default:
// CHECK-NEXT:      16: ^[[INTEGERS:.*]],
// CHECK-NEXT:      32: ^[[FLOATS:.*]]
// CHECK-NEXT:    ]
// CHECK:       ^[[INTEGERS]]:
// CHECK-NEXT:    call @integers
// CHECK:       ^[[FLOATS]]:
// CHECK-NEXT:    arith.bitcast
// CHECK-NEXT:    call @floats
