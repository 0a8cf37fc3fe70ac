// RUN: ptx-opt %s --simt-assign-arguments | FileCheck %s

#word = #simt.parameter<offset = 0, size = 4, alignment = 4>
#large = #simt.parameter<offset = 0, size = 400, alignment = 4>

// CHECK-LABEL: @hidden_after_parameters
// CHECK-SAME: simt.hidden_arguments = [#simt.hidden_kind<module_data>, #simt.hidden_kind<block_size_x>]
// CHECK: %[[AT16:.*]] = arith.constant 16
// CHECK: simt.load <param> %[[AT16]] : i32 -> i32
// CHECK: %[[AT8:.*]] = arith.constant 8
// CHECK: simt.load <param> %[[AT8]] : i32 -> i64
func.func @hidden_after_parameters() attributes {simt.kernel = #simt.kernel<parameters = [#word]>} {
  %width = simt.hidden_argument <block_size_x> : i32
  %data = simt.hidden_argument <module_data> : i64
  simt.store <global> %data, %width : i64, i32
  return
}

// CHECK-LABEL: @too_large
// CHECK-SAME: simt.hidden_arguments = [#simt.hidden_kind<parameters>]
// CHECK: simt.load <global> %{{.*}} invariant : i64 -> i32
func.func @too_large() attributes {simt.kernel = #simt.kernel<parameters = [#large]>} {
  %at = arith.constant 396 : i32
  %last = simt.load <param> %at : i32 -> i32
  simt.store <shared> %at, %last : i32, i32
  return
}

// CHECK-LABEL: @computed_address
// CHECK-SAME: simt.hidden_arguments = [#simt.hidden_kind<parameters>]
func.func @computed_address() attributes {simt.kernel = #simt.kernel<parameters = [#word]>} {
  %at = simt.lane_id
  %byte = simt.load <param> %at : i32 -> i8
  simt.store <shared> %at, %byte : i32, i8
  return
}
