// RUN: ptx-opt %s --simt-expand-fences | FileCheck %s

// CHECK-LABEL: func.func @block
// CHECK:      simt.fence <release> <block>
// CHECK:      simt.atomic <add> <shared>
// CHECK-NEXT: simt.fence <acq_rel> <block>
// CHECK-NEXT: simt.fence <acq_rel> <device>
// CHECK-NEXT: return
func.func @block() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  simt.fence <seq_cst> <block>
  simt.fence <acq_rel> <device>
  return
}

// Both take the same word, as they are ordered with each other.
// CHECK-LABEL: func.func @both
// CHECK:      simt.fence <release> <block>
// CHECK:      simt.hidden_argument <status>
// CHECK:      simt.atomic <add> <global>
// CHECK-NEXT: simt.fence <acq_rel> <block>
// CHECK-NEXT: simt.fence <release> <system>
// CHECK:      simt.hidden_argument <status>
// CHECK:      simt.atomic <add> <global>
// CHECK-NEXT: simt.fence <acq_rel> <system>
func.func @both() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  simt.fence <seq_cst> <block>
  simt.fence <seq_cst> <system>
  return
}
