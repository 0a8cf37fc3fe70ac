// A barrier is narrowed by what the ops before it declare, not by what they are.
// RUN: ptx-opt %s --allow-unregistered-dialect --simt-narrow-barriers | FileCheck %s
// RUN: ptx-opt %s --allow-unregistered-dialect --simt-set-target=fields=narrow_barriers=false \
// RUN:   --simt-narrow-barriers | FileCheck %s --check-prefix=OFF

// OFF-NOT: simt.shared_only

#kernel = #simt.kernel<parameters = []>

// CHECK-LABEL: func @unknown_op
// CHECK:         simt.barrier{{$}}
func.func @unknown_op() attributes {simt.kernel = #kernel} {
  %address = simt.hidden_argument <scratch> : i64
  "test.write_global"(%address) : (i64) -> ()
  simt.barrier
  return
}

// CHECK-LABEL: func @write_of_another_dialect
// CHECK:         simt.barrier{{$}}
func.func @write_of_another_dialect() attributes {simt.kernel = #kernel} {
  %address = simt.hidden_argument <scratch> : i64
  %pointer = llvm.inttoptr %address : i64 to !llvm.ptr<1>
  llvm.store %address, %pointer : i64, !llvm.ptr<1>
  simt.barrier
  return
}

// CHECK-LABEL: func @declared_write
// CHECK:         simt.barrier{{$}}
func.func @declared_write() attributes {simt.kernel = #kernel} {
  %address = simt.hidden_argument <scratch> : i64
  %count = simt.print %address, %address
  simt.barrier
  return
}

// CHECK-LABEL: func @no_global_memory
// CHECK:         simt.barrier {simt.shared_only}
func.func @no_global_memory() attributes {simt.kernel = #kernel} {
  %slot = memref.alloca() : memref<i32>
  %lanes = simt.active_mask
  memref.store %lanes, %slot[] : memref<i32>
  simt.store <shared> %lanes, %lanes : i32, i32
  %time = simt.timer
  simt.barrier
  return
}
