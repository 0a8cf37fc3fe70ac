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

// Parameters and constants never change, so a store does not part their loads.
// CHECK-LABEL: @constant_memory
// CHECK: ptx.ld<param, u64>
// CHECK-NEXT: ptx.ld<const, b32>
// CHECK-NEXT: ptx.ld<global, b32>
// CHECK-NEXT: ptx.st
// CHECK-NEXT: ptx.ld<global, b32>
// CHECK-NEXT: ptx.st
// CHECK-NEXT: ptx.ret
ptx.func kernel @constant_memory(%a: i64 {ptx.param = #ptx.param<"a", <u64 align 8>>}) {
  %p = ptx.ld<param, u64>(%a) : (i64) -> i64
  %q = ptx.ld<const, b32>(%p) : (i64) -> i32
  %x = ptx.ld<global, b32>(%p) : (i64) -> i32
  ptx.st<shared, b32>(%q, %x) : (i32, i32) -> ()
  %p2 = ptx.ld<param, u64>(%a) : (i64) -> i64
  %q2 = ptx.ld<const, b32>(%p2) : (i64) -> i32
  %x2 = ptx.ld<global, b32>(%p2) : (i64) -> i32
  ptx.st<shared, b32>(%q2, %x2) : (i32, i32) -> ()
  ptx.ret
}

// A load that may skip bytes stays with its pragma, and serves no other.
// CHECK-LABEL: @partial_load
// CHECK-NEXT: ptx.pragma
// CHECK-NEXT: ptx.ld
// CHECK-NEXT: %[[WHOLE:.*]] = ptx.ld
// CHECK-NEXT: ptx.ret %[[WHOLE]]
ptx.func @partial_load(%p: i64) -> i64 {
  ptx.pragma "used_bytes_mask 15"
  %0 = ptx.ld<global, b64>(%p) : (i64) -> i64
  %1 = ptx.ld<global, b64>(%p) : (i64) -> i64
  ptx.ret %1 : i64
}

// CHECK-LABEL: @identities
// CHECK-NEXT: ptx.ret %arg0, %arg1
ptx.func @identities(%x: i32, %v: vector<2xi32>) -> (i32, vector<2xi32>) {
  %zero = ptx.constant 0 : i32
  %one = ptx.constant 1 : i32
  %0 = ptx.add<u32>(%zero, %x) : (i32, i32) -> i32
  %1 = ptx.mul<lo, s32>(%0, %one) : (i32, i32) -> i32
  %2 = ptx.mad<hi, s32>(%x, %zero, %1) : (i32, i32, i32) -> i32
  %3 = ptx.xor<b32>(%2, %x) : (i32, i32) -> i32
  %4 = ptx.shl<b32>(%x, %3) : (i32, i32) -> i32
  %a = ptx.extract %v[0] : vector<2xi32>
  %b = ptx.extract %v[1] : vector<2xi32>
  %w = ptx.pack %a, %b : vector<2xi32>
  %u = ptx.insert %b, %w[1] : vector<2xi32>
  ptx.ret %4, %u : i32, vector<2xi32>
}

// CHECK-LABEL: @left_to_the_device
// CHECK: ptx.div<s32>
// CHECK-NEXT: ptx.add<f32>
// CHECK-NEXT: ptx.add<u16x2>
ptx.func @left_to_the_device(%x: f32) -> (i32, f32, i32) {
  %zero = ptx.constant 0 : i32
  %ones = ptx.constant -1 : i32
  %none = ptx.constant 0.0 : f32
  %0 = ptx.div<s32>(%ones, %zero) : (i32, i32) -> i32
  %1 = ptx.add<f32>(%x, %none) : (f32, f32) -> f32
  %2 = ptx.add<u16x2>(%ones, %ones) : (i32, i32) -> i32
  ptx.ret %0, %1, %2 : i32, f32, i32
}

// A guarded write hides the value before it, but does not make it dead.
// CHECK-LABEL: @registers
// CHECK-NEXT: %[[R:.*]] = ptx.reg "r"
// CHECK-NEXT: ptx.write %arg1, %[[R]]
// CHECK-NEXT: ptx.guard not %arg2 {
// CHECK-NEXT: %[[NEW:.*]] = ptx.neg<s32>(%arg1)
// CHECK-NEXT: ptx.write %[[NEW]], %[[R]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[LAST:.*]] = ptx.read %[[R]]
// CHECK-NEXT: ptx.ret %[[LAST]]
ptx.func @registers(%x: i32, %y: i32, %p: i1) -> i32 {
  %r = ptx.reg "r" : !ptx.reg<i32>
  %unread = ptx.reg "unread" : !ptx.reg<i32>
  ptx.write %x, %unread : !ptx.reg<i32>
  ptx.write %x, %r : !ptx.reg<i32>
  ptx.write %y, %r : !ptx.reg<i32>
  %q = ptx.not<pred>(%p) : (i1) -> i1
  ptx.guard %q {
    %0 = ptx.read %r : !ptx.reg<i32>
    %1 = ptx.neg<s32>(%0) : (i32) -> i32
    ptx.write %1, %r : !ptx.reg<i32>
  }
  %2 = ptx.read %r : !ptx.reg<i32>
  ptx.ret %2 : i32
}

// CHECK-LABEL: @known_paths
// CHECK-NEXT: ptx.membar<cta>
// CHECK-NEXT: ptx.ret %arg1
ptx.func @known_paths(%x: i32, %y: i32) -> i32 {
  %true = ptx.constant true
  %one = ptx.constant 1 : i32
  ptx.guard %true { ptx.membar<cta>() : () -> () }
  ptx.guard not %true { ptx.membar<sys>() : () -> () }
  ptx.cond_bra %true, ^switch, ^trap
^switch:
  ptx.brx.idx %one, [^end(%x : i32), ^end(%y : i32)]
^trap:
  ptx.trap
^end(%z: i32):
  ptx.ret %z : i32
}

// The lanes of the two arms must not come to run together.
// CHECK-LABEL: @equal_arms
// CHECK-COUNT-2: ptx.activemask
ptx.func @equal_arms(%p: i1) -> i32 {
  ptx.cond_bra %p, ^left, ^right
^left:
  %0 = ptx.activemask() : () -> i32
  ptx.bra ^end(%0 : i32)
^right:
  %1 = ptx.activemask() : () -> i32
  ptx.bra ^end(%1 : i32)
^end(%mask: i32):
  ptx.ret %mask : i32
}
