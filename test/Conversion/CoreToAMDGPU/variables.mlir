// RUN: ptx-opt %s --convert-core-to-amdgpu | mlir-translate --mlir-to-llvmir | FileCheck %s

// CHECK-DAG: @zeros = protected addrspace(1) externally_initialized global [4096 x i8] zeroinitializer, align 16
memref.global @zeros : memref<4096xi8, #simt.space<global>> = dense<0> {alignment = 16}

// CHECK-DAG: @tile = internal addrspace(3) global [64 x i8] undef, align 8
memref.global @tile : memref<64xi8, #simt.space<shared>> = uninitialized {alignment = 8}

// CHECK-DAG: @ptx.constant_bank = private addrspace(4) externally_initialized constant [8 x i8] c"\00\01\02\00\03\04\05\06", align 4
// CHECK-DAG: @first = protected alias [2 x i8], {{.*}}@ptx.constant_bank, i64 1)
// CHECK-DAG: @second = protected alias [4 x i8], getelementptr {{[a-z ]*}}(i8, ptr addrspace(4) @ptx.constant_bank, i64 4)
memref.global @first : memref<2xi8, #simt.space<const>> = dense<[1, 2]> {alignment = 1}
memref.global @second : memref<4xi8, #simt.space<const>> = dense<[3, 4, 5, 6]> {alignment = 4}

// A const address is known now; the halves of a global one join for the loader.
// CHECK-DAG: @table = {{.*}} <{ [4 x i8] c"\05\00\00\00", ptr addrspace(1) getelementptr {{[a-z ]*}}(i8, ptr addrspace(1) @zeros, i64 8), ptr @addresses, [4 x i8] zeroinitializer }>
memref.global @table : memref<24xi8, #simt.space<global>> = dense<0> {
  simt.relocations = [
    #simt.relocation<offset = 0, size = 4, symbol = @second, addend = 1>,
    #simt.relocation<offset = 8, size = 4, symbol = @zeros, addend = 8, first_byte = 4>,
    #simt.relocation<offset = 4, size = 4, symbol = @zeros, addend = 8>,
    #simt.relocation<offset = 12, size = 8, symbol = @addresses>]}

// CHECK-DAG: @ptx.dynamic_shared = external addrspace(3) global [0 x i8], align 32

// A declaration that nothing uses is dropped.
func.func private @unused()

// CHECK-LABEL: define {{.*}} @addresses(
func.func @addresses() -> i32 {
  // CHECK: load i32, ptr addrspace(4) getelementptr {{.*}}@ptx.constant_bank, i64 4), align 4, !invariant.load
  %second = memref.get_global @second : memref<4xi8, #simt.space<const>>
  %0 = simt.address_of %second : memref<4xi8, #simt.space<const>> -> i32
  %1 = simt.load <const> %0 : i32 -> i32
  // CHECK: ret i32 ptrtoint (ptr addrspace(3) @ptx.dynamic_shared to i32)
  %2 = simt.dynamic_shared align 32
  return %2 : i32
}
