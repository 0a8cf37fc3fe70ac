// RUN: ptx-opt %s --simt-hoist-copies --simt-rotate-copies --simt-lower-async-copies=max-pending-bytes=32 \
// RUN:   --canonicalize=region-simplify=normal --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s --implicit-check-not=' simt.'

// A wait completes the groups that it covers, and no others.
// CHECK-LABEL: func @groups(
// CHECK-SAME:    %[[FIRST:.*]]: i32, %[[SECOND:.*]]: i32,
// CHECK:         %[[X:.*]] = simt.load
// CHECK:         %[[Y:.*]] = simt.load
// CHECK:         simt.store <shared> %[[FIRST]], %[[X]]
// CHECK:         simt.barrier
// CHECK:         simt.store <shared> %[[SECOND]], %[[Y]]
// CHECK:         simt.barrier
func.func @groups(%first: i32, %second: i32, %from: i64) {
  %all = arith.constant 16 : i32
  simt.async_copy %first, %from, %all of 16
  simt.commit_copies
  simt.async_copy %second, %from, %all of 16
  simt.commit_copies
  simt.await_copies except 1
  simt.barrier
  simt.await_copies
  simt.barrier
  return
}

// CHECK-LABEL:   func @too_much
// CHECK-COUNT-2:   simt.load
// CHECK-COUNT-2:   simt.store
// CHECK:           simt.load
// CHECK:           simt.store
// CHECK-NEXT:      call
func.func @too_much(%to: i32, %from: i64) {
  %all = arith.constant 16 : i32
  simt.async_copy %to, %from, %all of 16
  simt.async_copy %to, %from, %all of 16
  simt.async_copy %to, %from, %all of 16
  call @too_much(%to, %from) : (i32, i64) -> ()
  return
}

// All of it or none: there are no bytes to mask, and zeros come afterwards.
// CHECK-LABEL: func @zero_fill
// CHECK:         cf.cond_br
// CHECK:         simt.load <global> {{.*}} -> vector<4xi32>
// CHECK-NOT:     arith.andi
// CHECK:         simt.store <shared> {{.*}} vector<4xi32>
// CHECK:         simt.store <shared> %{{.*}}, %cst :
func.func @zero_fill(%to: i32, %from: i64, %inside: i1) {
  %all = arith.constant 16 : i32
  %none = arith.constant 0 : i32
  %valid = arith.select %inside, %all, %none : i32
  simt.async_copy %to, %from, %valid of 16
  return
}

// The load moves to the top of the next iteration, or behind the loop. Its
// store follows the work, ahead of the barrier that the next load follows.
// CHECK-LABEL: func @pipelined
// CHECK:       {{^ *}}^[[LOOP:bb1]](
// CHECK-NEXT:    cf.cond_br
// CHECK:         simt.load <global>
// CHECK:         simt.barrier
// CHECK:         simt.load <shared>
// CHECK:         simt.store <global>
// CHECK:         simt.store <shared>
// CHECK:         simt.barrier
// CHECK-NEXT:    cf.cond_br %{{.*}}, ^[[LOOP]](
// CHECK:         simt.load <global>
// CHECK-NEXT:    simt.store <shared>
// CHECK-NEXT:    return
func.func @pipelined(%to: i32, %from: i64, %more: i1) {
  %all = arith.constant 4 : i32
  cf.br ^loop
^loop:
  simt.await_copies except 1
  simt.barrier
  %word = simt.load <shared> %to : i32 -> i32
  simt.store <global> %from, %word : i64, i32
  simt.barrier
  simt.async_copy %to, %from, %all of 4
  simt.commit_copies
  cf.cond_br %more, ^loop, ^done
^done:
  return
}

// In a kernel, the load can go ahead of the work, unless that may write the
// source. The store stays behind the barrier.
// CHECK-LABEL: func @hoisted() attributes {simt.kernel
// CHECK:         simt.barrier
// CHECK-NEXT:    %[[NEXT:.*]] = arith.addi
// CHECK-NEXT:    %[[DATA:.*]] = simt.load <global> %[[NEXT]]
// CHECK-NEXT:    simt.load <shared>
// CHECK-NEXT:    simt.store <shared>
// CHECK-NEXT:    simt.barrier
// CHECK:         simt.store <shared> %{{.*}}, %[[DATA]]
// CHECK:         simt.barrier
// CHECK-NEXT:    simt.load <shared>
// CHECK-NEXT:    simt.store <global>
// CHECK-NEXT:    simt.barrier
// CHECK-NEXT:    simt.load <global>
// CHECK-NEXT:    simt.store <shared>
func.func @hoisted() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %all = arith.constant 4 : i32
  %start = arith.constant 256 : i64
  cf.br ^loop(%start : i64)
^loop(%from: i64):
  simt.barrier
  %word = simt.load <shared> %all : i32 -> i32
  simt.store <shared> %word, %word : i32, i32
  simt.barrier
  %next = arith.addi %from, %start : i64
  simt.async_copy %all, %next, %all of 4
  simt.commit_copies
  %more = arith.cmpi ugt, %next, %start : i64
  cf.cond_br %more, ^loop(%next : i64), ^done
^done:
  simt.barrier
  %last = simt.load <shared> %all : i32 -> i32
  simt.store <global> %start, %last : i64, i32
  simt.barrier
  simt.async_copy %all, %start, %all of 4
  cf.br ^end
^end:
  return
}

// -----

func.func @nested(%condition: i1) {
  // expected-error @below {{is structured, but this pass needs branches}}
  scf.if %condition {
    simt.await_copies
  }
  return
}
