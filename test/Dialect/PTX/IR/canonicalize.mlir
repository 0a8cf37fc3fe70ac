// RUN: ptx-opt --canonicalize --cse %s | FileCheck %s

// CHECK-LABEL: @casts
// CHECK-NEXT: %[[ONE:.*]] = ptx.constant 1.000000e+00 : f32
// CHECK-NEXT: ptx.ret %arg0, %[[ONE]]
ptx.func @casts(%x: i16) -> (i16, f32) {
  %wide = ptx.extend signed %x : i16 to i32
  %real = ptx.bitcast %wide : i32 to f32
  %bits = ptx.constant 0x3F800000 : i32
  %one = ptx.bitcast %bits : i32 to f32
  %pair = ptx.pack %one, %real : vector<2xf32>
  %second = ptx.extract %pair[1] : vector<2xf32>
  %moved = ptx.mov<f32>(%second) : (f32) -> f32
  %back = ptx.bitcast %moved : f32 to i32
  %narrow = ptx.truncate %back : i32 to i16
  ptx.ret %narrow, %one : i16, f32
}

// What other threads or the clock can affect is neither merged nor dropped.
// CHECK-LABEL: @effects
// CHECK-NEXT: ptx.ld<volatile, global, b32>
// CHECK-NEXT: ptx.sreg clock
// CHECK-NEXT: ptx.activemask
// CHECK-NEXT: ptx.activemask
// CHECK-NEXT: ptx.ret
ptx.func @effects(%p: i64) {
  %0 = ptx.ld<global, b32>(%p) : (i64) -> i32
  %1 = ptx.ld<volatile, global, b32>(%p) : (i64) -> i32
  %2 = ptx.sreg tid[1] : i32
  %3 = ptx.sreg clock : i32
  %4 = ptx.activemask() : () -> i32
  %5 = ptx.activemask() : () -> i32
  ptx.ret
}
