//===- MemoryPasses.td - Passes that legalise memory -------*- tablegen -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_MEMORYPASSES_TD
#define PTX_DIALECT_SIMT_TRANSFORMS_MEMORYPASSES_TD

include "PTX/Dialect/SIMT/Transforms/PassBase.td"

def PromoteLocalsPass : Pass<"simt-promote-locals", "::mlir::func::FuncOp"> {
  let summary = "Turn local variables with constant indices into values";
  let description = [{
    A variable qualifies when its address is only offset by constants, loaded
    from and stored to. Accesses may overlap and differ in type.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::vector::VectorDialect"];
}

def LayOutMemoryPass : Pass<"simt-lay-out-memory", "::mlir::ModuleOp"> {
  let summary = "Give every variable an offset";
  let description = [{
    Each kernel's shared variables become one range of bytes, and so do its
    local ones. The const and global variables of the module share the
    `module_data` buffer. Calls that touch variables must have been inlined.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

def LowerGenericAddressesPass
    : Pass<"simt-lower-generic-addresses", "::mlir::func::FuncOp"> {
  let summary = "Choose the space of a generic access at run time";
  let description = [{
    A generic address can only point into shared or local memory if the kernel
    makes one that does; otherwise the access is global. On a target without
    generic pointers, and on any if the kernel makes one into local memory, the
    upper half of such an address is a tag, and each access branches on it.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::cf::ControlFlowDialect"];
}

def ExpandAtomicsPass : Pass<"simt-expand-atomics", "::mlir::func::FuncOp"> {
  let summary = "Turn the atomics that the target lacks into loops";
  let description = [{
    `simt.atomic_update`, and each `simt.atomic` that the target description
    does not list, becomes a compare-and-swap loop on the word that holds it.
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
    Hidden arguments follow the parameters, and become loads from the `param`
    space. The parameters move to a buffer when they do not fit the target's
    argument block or are reached through a computed address.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

def SplitAccessesPass : Pass<"simt-split-accesses", "::mlir::func::FuncOp"> {
  let summary = "Reach memory that has one element type through that type";
  let description = [{
    Parameters are read as 32-bit words. So is local memory on a target without
    generic pointers (unless every access has 16 bytes), and shared memory on
    one without aliased blocks.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::vector::VectorDialect"];
}

def LowerAsyncCopiesPass
    : Pass<"simt-lower-async-copies", "::mlir::func::FuncOp"> {
  let summary = "Turn each asynchronous copy into an early load and a late store";
  let description = [{
    The data stays in registers until a wait needs it, the same copy starts
    again, or too much is pending.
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
