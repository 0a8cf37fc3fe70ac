// RUN: ptx-opt %s --simt-propagate-exits --split-input-file | FileCheck %s

// CHECK-LABEL: @leaf(%arg0: i1, %arg1: i32) -> (i32, i1)
// CHECK-NOT: simt.exit
// CHECK:      cf.br ^[[EXIT:.*]]
// CHECK:      return %arg1, %false
// CHECK-NEXT: ^[[EXIT]]:
// CHECK:      return %{{.*}}, %true
func.func private @leaf(%stop: i1, %value: i32) -> i32 {
  cf.cond_br %stop, ^stop, ^go
^stop:
  simt.exit
  cf.br ^go
^go:
  return %value : i32
}

// CHECK-LABEL: @harmless() {
func.func private @harmless() {
  return
}

// CHECK-LABEL: @kernel() attributes
// CHECK:      call @harmless() : () -> ()
// CHECK-NEXT: %[[CALL:.*]]:2 = call @leaf
// CHECK-NEXT: cf.cond_br %[[CALL]]#1, ^[[EXIT:.*]], ^[[REST:.*]]
// CHECK-NEXT: ^[[REST]]:
// CHECK-NEXT: simt.store <shared> %[[CALL]]#0
// CHECK:      ^[[EXIT]]:
// CHECK-NEXT: return
func.func @kernel() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %stop = arith.constant true
  %zero = arith.constant 0 : i32
  func.call @harmless() : () -> ()
  %0 = func.call @leaf(%stop, %zero) : (i1, i32) -> i32
  simt.store <shared> %0, %0 : i32, i32
  return
}

// -----

// Whatever an indirect call may reach returns alike.
// CHECK-LABEL: @exits() -> i1
func.func private @exits() {
  simt.exit
  return
}

// CHECK-LABEL: @in_table() -> i1
func.func private @in_table() {
  return
}

memref.global @table : memref<8xi8, #simt.space<global>> = dense<0> {
  simt.relocations = [#simt.relocation<offset = 0, size = 8, symbol = @in_table>]}

// CHECK-LABEL: @caller() -> i1
// CHECK:      %[[EXITED:.*]] = simt.call_indirect
// CHECK-NEXT: cf.cond_br %[[EXITED]]
func.func private @caller() {
  %0 = simt.function_address @exits
  simt.call_indirect %0() : () -> ()
  return
}
