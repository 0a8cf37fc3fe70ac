// RUN: ptx-opt %s --simt-recompute-addresses --canonicalize --cse | FileCheck %s

#kernel = #simt.kernel<parameters = [], block_size = [64, 1, 1]>

// Rows 8 lanes apart are 640 bytes apart, so one address serves both.
// CHECK-LABEL: func @evenly_spaced
// CHECK:         %[[DISTANCE:.*]] = arith.constant 640
// CHECK-NOT:     simt.shuffle
// CHECK:         simt.load <shared> %[[ROW:[0-9]+]]
// CHECK-NEXT:    %[[NEXT:.*]] = arith.addi %[[ROW]], %[[DISTANCE]]
// CHECK-NEXT:    simt.load <shared> %[[NEXT]]
func.func @evenly_spaced() attributes {simt.kernel = #kernel} {
  %all = arith.constant -1 : i32
  %c7 = arith.constant 7 : i32
  %c8 = arith.constant 8 : i32
  %c80 = arith.constant 80 : i32
  %thread = simt.thread_index
  %block_id = gpu.block_id x
  %stage = arith.index_castui %block_id : index to i32
  %offset = arith.muli %thread, %c80 : i32
  %row = arith.addi %stage, %offset : i32
  %upper = arith.andi %thread, %c7 : i32
  %lower = arith.ori %upper, %c8 : i32
  %p = simt.shuffle <index> %row, %upper mask %all
  %q = simt.shuffle <index> %row, %lower mask %all
  %x = simt.load <shared> %p : i32 -> i32
  %y = simt.load <shared> %q : i32 -> i32
  simt.store <shared> %x, %y : i32, i32
  return
}

// Only its owner knows what a thread has loaded.
// CHECK-LABEL: func @from_memory
// CHECK:         %[[ADDRESS:.*]] = simt.shuffle
// CHECK-NEXT:    simt.load <shared> %[[ADDRESS]]
func.func @from_memory() attributes {simt.kernel = #kernel} {
  %all = arith.constant -1 : i32
  %lane = arith.constant 3 : i32
  %thread = simt.thread_index
  %row = simt.load <shared> %thread : i32 -> i32
  %p = simt.shuffle <index> %row, %lane mask %all
  %x = simt.load <shared> %p : i32 -> i32
  simt.store <shared> %x, %x : i32, i32
  return
}

// Nor is a choice among constants the same for all, if threads choose apart.
// CHECK-LABEL: func @from_a_divergent_loop
// CHECK:         simt.shuffle
func.func @from_a_divergent_loop() attributes {simt.kernel = #kernel} {
  %all = arith.constant -1 : i32
  %c4 = arith.constant 4 : i32
  %thread = simt.thread_index
  cf.br ^loop(%c4 : i32)
^loop(%count: i32):
  %row = arith.addi %count, %c4 : i32
  %more = arith.cmpi ult, %row, %thread : i32
  cf.cond_br %more, ^loop(%row : i32), ^done
^done:
  %p = simt.shuffle <index> %row, %c4 mask %all
  %x = simt.load <shared> %p : i32 -> i32
  simt.store <shared> %x, %x : i32, i32
  return
}

// Threads that meet again at a loop's header still agree on its counter, but
// not on what tells their ways apart.
// CHECK-LABEL: func @joined_at_a_header
// CHECK:         %[[FETCHED:.*]] = simt.shuffle
// CHECK-NEXT:    simt.load <shared> %[[FETCHED]]
// CHECK-NOT:     simt.shuffle
func.func @joined_at_a_header() attributes {simt.kernel = #kernel} {
  %all = arith.constant -1 : i32
  %c4 = arith.constant 4 : i32
  %c8 = arith.constant 8 : i32
  %thread = simt.thread_index
  %first = arith.cmpi ult, %thread, %c4 : i32
  cf.cond_br %first, ^aside, ^loop(%c4, %c4 : i32, i32)
^aside:
  simt.store <shared> %c8, %c8 : i32, i32
  cf.br ^loop(%c4, %c8 : i32, i32)
^loop(%count: i32, %way: i32):
  %p = simt.shuffle <index> %way, %c4 mask %all
  %q = simt.shuffle <index> %count, %c4 mask %all
  %x = simt.load <shared> %p : i32 -> i32
  simt.store <shared> %q, %x : i32, i32
  %next = arith.addi %count, %c4 : i32
  %more = arith.cmpi ult, %next, %c8 : i32
  cf.cond_br %more, ^loop(%next, %way : i32, i32), ^done
^done:
  return
}
