//===- Passes.td - Passes on the core form -----------------*- tablegen -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_PASSES_TD
#define PTX_DIALECT_SIMT_TRANSFORMS_PASSES_TD

include "PTX/Dialect/SIMT/Transforms/ArithmeticPasses.td"
include "PTX/Dialect/SIMT/Transforms/CallsPasses.td"
include "PTX/Dialect/SIMT/Transforms/MemoryPasses.td"
include "PTX/Dialect/SIMT/Transforms/TuningPasses.td"
include "PTX/Dialect/SIMT/Transforms/WarpsPasses.td"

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

def SpecializeLaunchPass
    : Pass<"simt-specialize-launch", "::mlir::func::FuncOp"> {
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

#endif // PTX_DIALECT_SIMT_TRANSFORMS_PASSES_TD
