//===- MemoryPasses.td - Passes that legalise memory -------*- tablegen -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_MEMORYPASSES_TD
#define PTX_DIALECT_SIMT_TRANSFORMS_MEMORYPASSES_TD

include "PTX/Dialect/SIMT/Transforms/PassBase.td"

def PromoteLocalsPass : Pass<"simt-promote-locals", "::mlir::func::FuncOp"> {
  let summary = "Turn local variables with constant indices into values";
  let description = [{
    Replaces a local variable by SSA values, if its address is only offset by
    constants, loaded from and stored to. The accesses may overlap, and may
    differ in type.

    It finds most after `--simt-inline-calls` and `--simt-simplify`.

    Before:

    ```mlir
    func.func @f(%x: i32) -> f32 {
      %variable = memref.alloca() : memref<4xi8, #simt.space<local>>
      %address = simt.address_of %variable : memref<4xi8, #simt.space<local>> -> i32
      simt.store <local> %address, %x : i32, i32
      %y = simt.load <local> %address : i32 -> f32
      return %y : f32
    }
    ```

    After:

    ```mlir
    %y = arith.bitcast %x : i32 to f32
    return %y : f32
    ```
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::vector::VectorDialect"];
}

def LayOutMemoryPass : Pass<"simt-lay-out-memory", "::mlir::ModuleOp"> {
  let summary = "Give every variable an offset";
  let description = [{
    Replaces the address of each variable by an offset. A kernel's shared
    variables become one range of bytes, and so do its local ones. The module's
    const and global variables share the `module_data` buffer.

    It needs `--simt-inline-calls` first, and follows every pass that adds a
    variable.

    Before:

    ```mlir
    !tile = memref<64xi8, #simt.space<shared>>
    memref.global @tile : !tile = uninitialized {alignment = 16}
    func.func @k() attributes {simt.kernel = #simt.kernel<parameters = []>} {
      %variable = memref.get_global @tile : !tile
      %address = simt.address_of %variable : !tile -> i32
      simt.store <shared> %address, %address : i32, i32
      return
    }
    ```

    After:

    ```mlir
    func.func @k() attributes {...simt.static_shared_bytes = 64...} {
      %address = arith.constant 0 : i32
      simt.store <shared> %address, %address : i32, i32
    ```
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

def LowerGenericAddressesPass
    : Pass<"simt-lower-generic-addresses", "::mlir::func::FuncOp"> {
  let summary = "Choose the space of a generic access at run time";
  let description = [{
    A generic address can point into shared or local memory only if the kernel
    makes one that does. Otherwise every generic access is global. If the kernel
    does make one, the upper half of such an address becomes a tag, and each
    generic access branches on it. A target with `generic_pointers` keeps those
    instead, unless the kernel makes one into local memory.

    It needs `--simt-lay-out-memory` first.

    Before:

    ```mlir
    func.func @k() attributes {simt.kernel = #simt.kernel<parameters = []>} {
      %offset = simt.lane_id
      %address = simt.to_generic <shared> %offset : i32
      simt.store <generic> %address, %offset : i64, i32
      return
    }
    ```

    After:

    ```mlir
      %address = arith.addi %wideOffset, %taggedBase : i64
      ...
      %isShared = arith.cmpi eq, %upperHalf, %tag : i32
      cf.cond_br %isShared, ^shared, ^global
    ^shared:
      simt.store <shared> %lowerHalf, %offset : i32, i32
    ^global:
      simt.store <global> %address, %offset : i64, i32
    ```
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::cf::ControlFlowDialect"];
}

def ExpandAtomicsPass : Pass<"simt-expand-atomics", "::mlir::func::FuncOp"> {
  let summary = "Turn the atomics that the target lacks into loops";
  let description = [{
    `simt.atomic_update`, and each `simt.atomic` that the target description
    does not list, becomes a compare-and-swap loop on the word that holds the
    value.

    It comes before `--simt-legalize-floats`, since the loop may compute floats.

    Before:

    ```mlir
    func.func @f(%address: i64, %x: f32) -> f32 {
      %old = simt.atomic <fadd> <global> %address, %x <device> : i64, f32
      return %old : f32
    }
    ```

    After:

    ```mlir
      %first = simt.load <global> %address relaxed <device> : i64 -> i32
      cf.br ^retry(%first : i32)
    ^retry(%expected: i32):
      ...
      %seen = simt.compare_exchange <global> %address, %expected, %sum <device> ...
      %isDone = arith.cmpi eq, %seen, %expected : i32
      cf.cond_br %isDone, ^done, ^retry(%seen : i32)
    ```
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::cf::ControlFlowDialect"];
  let statistics = [
    Statistic<"numExpanded", "num-expanded",
              "Atomics that became loops">];
}

def AssignArgumentsPass
    : Pass<"simt-assign-arguments", "::mlir::func::FuncOp"> {
  let summary = "Lay out a kernel's argument block";
  let description = [{
    Places the hidden arguments that a kernel uses after its parameters, and
    turns each into a load from the `param` space. The parameters move to a
    buffer if they do not fit the target's argument block, or are reached
    through a computed address.

    It needs `--simt-lay-out-memory` and `--simt-flatten-block` first, since
    they add hidden arguments.

    Before:

    ```mlir
    // ptx-opt --simt-lay-out-memory --simt-assign-arguments
    func.func @k() attributes {simt.kernel = #simt.kernel<parameters = [
        #simt.parameter<offset = 0, size = 4, alignment = 4>]>} {
      %status = simt.hidden_argument <status> : i64
      simt.store <global> %status, %status : i64, i64
      return
    }
    ```

    After:

    ```mlir
    func.func @k() ... simt.hidden_arguments = [#simt.hidden_kind<status>] ... {
      %offset = arith.constant 8 : i32
      %status = simt.load <param> %offset : i32 -> i64
    ```
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

def SplitAccessesPass : Pass<"simt-split-accesses", "::mlir::func::FuncOp"> {
  let summary = "Reach memory that has one element type through that type";
  let description = [{
    Where memory is an array of 32-bit words, this pass rewrites wider and
    narrower accesses as accesses of words. That is so for the parameters; for
    shared memory without `aliased_shared`; and for local memory without
    `generic_pointers`, unless every access to it has 16 bytes.

    It needs `--simt-lower-generic-addresses` and `--simt-assign-arguments`
    first.

    Before:

    ```mlir
    // ptx-opt --simt-set-target=fields=aliased_shared=false --simt-split-accesses
    func.func @f(%address: i32) -> vector<2xi32> {
      %pair = simt.load <shared> %address : i32 -> vector<2xi32>
      return %pair : vector<2xi32>
    }
    ```

    After:

    ```mlir
    %first = simt.load <shared> %address : i32 -> i32
    %next = arith.addi %address, %c4 : i32
    %second = simt.load <shared> %next : i32 -> i32
    %pair = vector.from_elements %first, %second : vector<2xi32>
    ```
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::vector::VectorDialect"];
}

def LowerAsyncCopiesPass
    : Pass<"simt-lower-async-copies", "::mlir::func::FuncOp"> {
  let summary = "Turn each asynchronous copy into an early load and a late store";
  let description = [{
    Each `simt.async_copy` becomes a load at its own place, and a store that is
    as late as possible. The data stays in registers until a wait needs it, the
    same copy starts again, or too much is pending.

    It needs `cf` branches: a copy must not be in a nested region.

    Before:

    ```mlir
    // ptx-opt --simt-lower-async-copies --simt-simplify
    func.func @f(%tile: i32, %from: i64) {
      %bytes = arith.constant 4 : i32
      simt.async_copy %tile, %from, %bytes of 4
      simt.store <global> %from, %bytes : i64, i32
      simt.await_copies
      return
    }
    ```

    After:

    ```mlir
    %data = simt.load <global> %from {simt.asynchronous} : i64 -> i32
    simt.store <global> %from, %bytes : i64, i32
    simt.store <shared> %tile, %data : i32, i32
    ```
  }];
  let options = [
    Option<"maxPendingBytes", "max-pending-bytes", "unsigned", "128",
           "The data that one thread may hold back">];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::memref::MemRefDialect", "::mlir::ub::UBDialect",
    "::mlir::vector::VectorDialect"];
}

#endif // PTX_DIALECT_SIMT_TRANSFORMS_MEMORYPASSES_TD
