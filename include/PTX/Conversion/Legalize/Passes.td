//===- Passes.td - Legalisation passes ---------------------*- tablegen -*-===//

#ifndef PTX_CONVERSION_LEGALIZE_PASSES_TD
#define PTX_CONVERSION_LEGALIZE_PASSES_TD

include "mlir/Pass/PassBase.td"

//===----------------------------------------------------------------------===//
// The target and the launch
//===----------------------------------------------------------------------===//

def SetTargetPass : Pass<"simt-set-target", "::mlir::ModuleOp"> {
  let summary = "Describe the device that later passes legalise for";
  let description = [{
    Writes the module's `simt.target` attribute. The fields come from the
    profile, then from the attribute that is already there, then from `fields`.
  }];
  let options = [
    Option<"profile", "profile", "std::string", "\"vulkan\"",
           "The offline profile to start from: vulkan or opencl">,
    ListOption<"fields", "fields", "std::string", "key=value settings">
  ];
  let dependentDialects = ["::mlir::simt::SIMTDialect"];
}

def SpecializeLaunchPass : Pass<"simt-specialize-launch", "::mlir::ModuleOp"> {
  let summary = "Fix the block's shape and the dynamic shared size";
  let description = [{
    Records the options in each kernel's `#simt.kernel`, refuses a shape that
    the kernel or the target forbids, and replaces the kernel's reads of known
    sizes by constants.
  }];
  let options = [
    ListOption<"blockSize", "block-size", "unsigned", "One to three extents">,
    Option<"dynamicShared", "dynamic-shared", "int64_t", "-1",
           "Bytes of dynamic shared memory, or -1 if not known">
  ];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

def FlattenBlockPass : Pass<"simt-flatten-block", "::mlir::func::FuncOp"> {
  let summary = "Run each block as a one-dimensional workgroup";
  let description = [{
    Some devices end a subgroup at the end of each row of a workgroup, whereas
    a warp continues into the next. Afterwards `gpu.thread_id x` is the linear
    index, and the block's shape comes from constants or hidden arguments.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::gpu::GPUDialect"];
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

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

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
}

def NarrowBarriersPass : Pass<"simt-narrow-barriers", "::mlir::func::FuncOp"> {
  let summary = "Find the barriers that need not order global memory";
  let description = [{
    Ordering global memory makes a barrier slower. One that no path reaches from
    a global access without passing another barrier gets `simt.shared_only`.
    Invariant loads do not count, nor do those that only fill shared memory.
  }];
}

def AnchorAddressesPass
    : Pass<"simt-anchor-addresses", "::mlir::func::FuncOp"> {
  let summary = "Let shared accesses that are a constant apart use one register";
  let description = [{
    Such accesses within a block become constant offsets from the first one's
    address, in a form that a driver keeps after it has turned indices back into
    addresses. Does nothing where shared memory is reached through a pointer.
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

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

def ExpandProductsPass : Pass<"simt-expand-products", "::mlir::func::FuncOp"> {
  let summary = "Compute dot and matrix products without special hardware";
  let description = [{
    Each `simt.mma` becomes a loop of shuffles and scalar arithmetic, so a
    target with a matrix unit takes the products that it can do first.
    `simt.dot4` stays if the target has `integer_dot_product`.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::cf::ControlFlowDialect",
                           "::mlir::math::MathDialect"];
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

def SimplifyPass : Pass<"simt-simplify", "::mlir::func::FuncOp"> {
  let summary = "Canonicalize, merge equal ops and erase dead code, in one go";
  let description = [{
    Does the work of `canonicalize` and `cse` in a few linear sweeps, with the
    ops' own folds and canonicalization patterns. It also folds branches,
    bypasses empty blocks and drops block arguments that are dead or have one
    value. It never merges or duplicates blocks, so convergent ops keep their
    meaning, and a branch's attributes outlive the branch.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::cf::ControlFlowDialect"];
}

def StructurizePass : Pass<"simt-structurize", "::mlir::func::FuncOp"> {
  let summary = "Turn any control flow into `scf.if` and `simt.loop`";
  let description = [{
    No block is duplicated, and threads that part meet again at the first block
    that both paths reach, so convergent ops keep their meaning. An if/else
    needs no flag, nor do the exits at a loop's top level when they lead to one
    place; an edge that leaves a nested construct takes one. A cycle with
    several entries gets a header that selects among them.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::scf::SCFDialect", "::mlir::simt::SIMTDialect",
    "::mlir::ub::UBDialect"];
}

#endif // PTX_CONVERSION_LEGALIZE_PASSES_TD
