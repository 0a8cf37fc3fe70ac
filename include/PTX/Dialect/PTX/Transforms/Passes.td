//===- Passes.td - Passes on the PTX dialect ---------------*- tablegen -*-===//

#ifndef PTX_DIALECT_PTX_TRANSFORMS_PASSES_TD
#define PTX_DIALECT_PTX_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def ExpandPredicatesPass : Pass<"ptx-expand-predicates", "::mlir::ModuleOp"> {
  let summary = "Replaces guards by selections and branches";
  let description = [{
    A guarded instruction that only computes runs in every thread, and an
    `arith.select` decides whether its registers change. Any other is branched
    around. Neighbours under the same, unchanged predicate share one branch.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

def PromoteRegistersPass : Pass<"ptx-promote-registers", "::mlir::ModuleOp"> {
  let summary = "Turns registers into SSA values";
  let description = [{
    Removes every `ptx.reg`, `ptx.read`, `ptx.write` and `ptx.mov`, and the
    blocks that cannot be reached. A register holds zero until it is written.
    Guards must have been expanded.
  }];
}

def InferAddressSpacesPass
    : Pass<"ptx-infer-address-spaces", "::mlir::ModuleOp"> {
  let summary = "Gives generic accesses the state space that they must reach";
  let description = [{
    Follows addresses from `cvta` and from kernel parameters, which can only
    point to global memory, through offsets, selections and block arguments.
    If the module never makes a generic address of any other space, every
    generic access is global. Registers must have been promoted.
  }];
}

#endif // PTX_DIALECT_PTX_TRANSFORMS_PASSES_TD
