// RUN: ptx-opt %s --simt-set-target=fields=aliased_shared=false --simt-split-accesses | FileCheck %s

// CHECK-LABEL: @shared_words
// CHECK-COUNT-2: simt.load <shared> %{{.*}} : i32 -> i32
func.func @shared_words(%a: i32) -> f64 {
  %v = simt.load <shared> %a : i32 -> f64
  return %v : f64
}

// CHECK-LABEL: @local_vectors_stay_whole
// CHECK: simt.load <local> %{{.*}} : i32 -> vector<4xi32>
// CHECK: simt.store <local> %{{.*}} : i32, vector<4xi32>
func.func @local_vectors_stay_whole(%a: i32, %x: vector<2xi64>) -> vector<4xf32> {
  %v = simt.load <local> %a : i32 -> vector<4xf32>
  simt.store <local> %a, %x : i32, vector<2xi64>
  return %v : vector<4xf32>
}
