// RUN: ptx-opt %s --simt-set-target=profile=vulkan --simt-legalize-floats \
// RUN:   | FileCheck %s

// The factors are at 0 and 1, and the sum grows at 2. %1 is needed again, so
// the sum after it moves to 3. A word of the table is d, c, b, a in bytes.
// CHECK-LABEL: func @series(
// CHECK-SAME:    %[[A:.*]]: f32, %[[B:.*]]: f32, %[[C:.*]]: f32)
// CHECK:         %[[ARRAY:.*]] = memref.alloca() : memref<4xf32>
// CHECK:         memref.store %[[A]], %[[ARRAY]][%c0]
// CHECK:         memref.store %[[B]], %[[ARRAY]][%c1]
// CHECK:         memref.store %[[C]], %[[ARRAY]][%c2]
// CHECK:       ^[[HEADER:.*]](%{{.*}}: i32):
// CHECK-NEXT:    cf.br {{.*}}simt.no_unroll
// CHECK:         dense<[33685760, 33685760, 50462976, 50528512, {{.*}}vector<12xi32>
// CHECK-COUNT-3: memref.load %[[ARRAY]]
// CHECK:         math.fma
// CHECK-NOT:     math.fma
// CHECK:         cf.cond_br %{{.*}}, ^[[HEADER]]
// CHECK:         %[[EARLY:.*]] = memref.load %[[ARRAY]][%c2
// CHECK:         %[[LAST:.*]] = memref.load %[[ARRAY]][%c3
// CHECK:         return %[[EARLY]], %[[LAST]]
func.func @series(%a: f32, %b: f32, %c: f32) -> (f32, f32) {
  %0 = simt.fma round<nearest> %a, %b, %c {simt.doubted} : f32
  %1 = simt.fma round<nearest> %a, %b, %0 {simt.doubted} : f32
  %2 = simt.fma round<nearest> %a, %b, %1 {simt.doubted} : f32
  %3 = simt.fma round<nearest> %a, %b, %2 {simt.doubted} : f32
  %4 = simt.fma round<nearest> %a, %b, %3 {simt.doubted} : f32
  %5 = simt.fma round<nearest> %a, %b, %4 {simt.doubted} : f32
  %6 = simt.fma round<nearest> %a, %b, %5 {simt.doubted} : f32
  %7 = simt.fma round<nearest> %a, %b, %6 {simt.doubted} : f32
  %8 = simt.fma round<nearest> %a, %b, %7 {simt.doubted} : f32
  %9 = simt.fma round<nearest> %a, %b, %8 {simt.doubted} : f32
  %10 = simt.fma round<nearest> %a, %b, %9 {simt.doubted} : f32
  %11 = simt.fma round<nearest> %a, %b, %10 {simt.doubted} : f32
  return %1, %11 : f32, f32
}

// An fma needs the negation of a result, which leaves two series that are too short.
// CHECK-LABEL: func @interrupted(
// CHECK-NOT:     memref
// CHECK-COUNT-12: call @__simt_scaled_fma_f32
func.func @interrupted(%a: f32, %b: f32, %c: f32) -> f32 {
  %0 = simt.fma round<nearest> %a, %b, %c {simt.doubted} : f32
  %1 = simt.fma round<nearest> %a, %b, %0 {simt.doubted} : f32
  %2 = simt.fma round<nearest> %a, %b, %1 {simt.doubted} : f32
  %3 = simt.fma round<nearest> %a, %b, %2 {simt.doubted} : f32
  %4 = simt.fma round<nearest> %a, %b, %3 {simt.doubted} : f32
  %5 = simt.fma round<nearest> %a, %b, %4 {simt.doubted} : f32
  %negated = arith.negf %5 : f32
  %6 = simt.fma round<nearest> %a, %b, %negated {simt.doubted} : f32
  %7 = simt.fma round<nearest> %a, %b, %6 {simt.doubted} : f32
  %8 = simt.fma round<nearest> %a, %b, %7 {simt.doubted} : f32
  %9 = simt.fma round<nearest> %a, %b, %8 {simt.doubted} : f32
  %10 = simt.fma round<nearest> %a, %b, %9 {simt.doubted} : f32
  %11 = simt.fma round<nearest> %a, %b, %10 {simt.doubted} : f32
  return %11 : f32
}

// A cast that no fma needs waits for the loop.
// CHECK-LABEL: func @deferred(
// CHECK-NOT:     arith.bitcast
// CHECK:         vector<12xi32>
// CHECK:         %[[EARLY:.*]] = memref.load %{{.*}}[%c2
// CHECK:         %[[BITS:.*]] = arith.bitcast %[[EARLY]]
// CHECK:         return %[[BITS]],
func.func @deferred(%a: f32, %b: f32, %c: f32) -> (i32, f32) {
  %0 = simt.fma round<nearest> %a, %b, %c {simt.doubted} : f32
  %1 = simt.fma round<nearest> %a, %b, %0 {simt.doubted} : f32
  %2 = simt.fma round<nearest> %a, %b, %1 {simt.doubted} : f32
  %3 = simt.fma round<nearest> %a, %b, %2 {simt.doubted} : f32
  %4 = simt.fma round<nearest> %a, %b, %3 {simt.doubted} : f32
  %5 = simt.fma round<nearest> %a, %b, %4 {simt.doubted} : f32
  %bits = arith.bitcast %5 : f32 to i32
  %6 = simt.fma round<nearest> %a, %b, %5 {simt.doubted} : f32
  %7 = simt.fma round<nearest> %a, %b, %6 {simt.doubted} : f32
  %8 = simt.fma round<nearest> %a, %b, %7 {simt.doubted} : f32
  %9 = simt.fma round<nearest> %a, %b, %8 {simt.doubted} : f32
  %10 = simt.fma round<nearest> %a, %b, %9 {simt.doubted} : f32
  %11 = simt.fma round<nearest> %a, %b, %10 {simt.doubted} : f32
  return %bits, %11 : i32, f32
}
