// RUN: ptx-opt %s --simt-print-call-graph -o /dev/null 2>&1 | FileCheck %s --match-full-lines

// CHECK-DAG: @leaf reaches:
func.func private @leaf() {
  return
}

// CHECK-DAG: @even (recursive) (address taken) reaches: @odd @leaf
func.func private @even() {
  call @odd() : () -> ()
  return
}

// CHECK-DAG: @odd (recursive) reaches: @even @leaf
func.func private @odd() {
  call @even() : () -> ()
  call @leaf() : () -> ()
  return
}

// CHECK-DAG: @listed (address taken) reaches:
func.func private @listed() {
  return
}

memref.global @table : memref<8xi8, #simt.space<global>> = uninitialized
    {simt.relocations = [#simt.relocation<offset = 0, size = 8, symbol = @listed>]}

// CHECK: @k reaches: @even @listed @odd @leaf
func.func @k() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %even = simt.function_address @even
  simt.call_indirect %even() : () -> ()
  return
}
