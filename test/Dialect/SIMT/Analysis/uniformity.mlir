// RUN: ptx-opt %s --simt-print-uniformity -o /dev/null 2>&1 | FileCheck %s

#row = #simt.kernel<parameters = [], block_size = [128, 1, 1]>

// CHECK-LABEL: @bits
func.func @bits() attributes {simt.kernel = #row} {
  %c2 = arith.constant 2 : i32
  %c5 = arith.constant 5 : i32
  %c48 = arith.constant 48 : i32
  %c64 = arith.constant 64 : i32
  // CHECK: gpu.thread_id: lanes may differ in 0x1f
  %id = gpu.thread_id x
  %x = arith.index_castui %id : index to i32
  // CHECK: arith.shrui: uniform in the warp
  %warp = arith.shrui %x, %c5 : i32
  // CHECK-NEXT: arith.shli: lanes may differ in 0x7c
  %bytes = arith.shli %x, %c2 : i32
  // CHECK-NEXT: arith.cmpi: uniform in the warp
  %low = arith.cmpi ult, %x, %c64 : i32
  // CHECK-NEXT: arith.cmpi: lanes may differ
  %inside = arith.cmpi ult, %x, %c48 : i32
  // CHECK-NEXT: arith.cmpi: lanes may differ
  %closed = arith.cmpi ule, %x, %c64 : i32
  // An aligned addend makes no carry, but any other may.
  // CHECK-NEXT: arith.addi: lanes may differ in 0x1f{{$}}
  %aligned = arith.addi %x, %c64 : i32
  // CHECK-NEXT: arith.addi: lanes may differ in 0xff{{$}}
  %carried = arith.addi %x, %c48 : i32
  return
}

// CHECK-LABEL: @rows_of_48
func.func @rows_of_48() attributes {simt.kernel = #simt.kernel<parameters = [], block_size = [48, 2, 2]>} {
  // CHECK-NEXT: gpu.thread_id: lanes may differ in 0x3f
  // CHECK-NEXT: gpu.thread_id: lanes may differ in 0x1
  // CHECK-NEXT: gpu.thread_id: uniform in the warp
  %x = gpu.thread_id x
  %y = gpu.thread_id y
  %z = gpu.thread_id z
  return
}

// CHECK-LABEL: @any_shape
func.func @any_shape() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  // CHECK-NEXT: gpu.thread_id: lanes may differ in 0x3ff
  %x = gpu.thread_id x
  return
}

// CHECK-LABEL: @sources
func.func @sources() attributes {simt.kernel = #row} {
  %c0 = arith.constant 0 : i32
  %all = arith.constant -1 : i32
  %lane = simt.lane_id
  // CHECK:      simt.load: uniform in the block
  // CHECK-NEXT: simt.load: uniform in the warp
  // CHECK-NEXT: simt.load: lanes may differ
  // CHECK-NEXT: simt.atomic: lanes may differ
  %weak = simt.load <shared> %c0 : i32 -> i32
  %relaxed = simt.load <shared> %c0 relaxed <block> : i32 -> i32
  %own = simt.load <local> %c0 : i32 -> i32
  %old = simt.atomic <add> <shared> %c0, %all <block> : i32, i32
  // CHECK-NEXT: simt.shuffle: uniform in the warp
  // CHECK-NEXT: simt.shuffle: lanes may differ
  %first = simt.shuffle <index> %lane, %c0 mask %all
  %other = simt.shuffle <xor> %lane, %c0 mask %all
  // A pure op of a dialect that is not known may read another lane.
  // CHECK-NEXT: gpu.shuffle: lanes may differ
  %foreign, %valid = gpu.shuffle up %c0, %all, %all : i32
  return
}

// A loop inside a divergent branch keeps its counter uniform, but what the
// branch chooses is not.
// CHECK-LABEL: @joins
// CHECK:         ^bb0: lanes may diverge
// CHECK-NEXT:    %{{[0-9]+}}: uniform in the block
// CHECK-NOT:     may diverge
// CHECK:         %{{[0-9]+}}: lanes may differ
// CHECK-NEXT:    %{{[0-9]+}}: uniform in the block
func.func @joins() attributes {simt.kernel = #row} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n = simt.load <param> %c0 : i32 -> i32
  %lane = simt.lane_id
  %some = arith.cmpi ult, %lane, %n : i32
  cf.cond_br %some, ^loop(%c0 : i32), ^join(%c0, %n : i32, i32)
^loop(%i: i32):
  %next = arith.addi %i, %c1 : i32
  %again = arith.cmpi ult, %next, %n : i32
  cf.cond_br %again, ^loop(%next : i32), ^join(%c1, %n : i32, i32)
^join(%chosen: i32, %same: i32):
  return
}

// Threads agree on the counter while they iterate, but leave with different ones,
// even if the exit's own branch is uniform.
// CHECK-LABEL: @leaves_apart
// CHECK:         %{{[0-9]+}}: uniform in the block
// CHECK:         ^bb1: lanes may diverge
// CHECK-NOT:     may diverge
// CHECK:         %{{[0-9]+}}: lanes may differ
func.func @leaves_apart() attributes {simt.kernel = #row} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n = simt.load <param> %c0 : i32 -> i32
  %lane = simt.lane_id
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %looks = arith.cmpi ult, %lane, %i : i32
  cf.cond_br %looks, ^look, ^latch
^look:
  %done = arith.cmpi ugt, %i, %n : i32
  cf.cond_br %done, ^exit(%i : i32), ^latch
^latch:
  %next = arith.addi %i, %c1 : i32
  cf.br ^loop(%next : i32)
^exit(%last: i32):
  return
}
