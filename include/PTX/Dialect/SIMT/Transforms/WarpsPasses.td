//===- WarpsPasses.td - Passes that legalise warps and barriers -*- tablegen -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_WARPSPASSES_TD
#define PTX_DIALECT_SIMT_TRANSFORMS_WARPSPASSES_TD

include "PTX/Dialect/SIMT/Transforms/PassBase.td"

def EmulateWarpsPass
    : CodeGenPass<"simt-emulate-warps", "::mlir::ModuleOp"> {
  let summary = "Emulate the synchronisation that the target lacks";
  let description = [{
    A kernel that needs it becomes a state machine: each thread runs to its next
    synchronising op, and all meet in one scheduler loop, which decides who may
    go on. `docs/execution-model.md` lists the kernels that do. In the others,
    named barriers for the whole block become plain ones, and a warp op with
    `simt.meets` gets a check if lanes of its mask may be at another.
  }];
  let statistics = [
    Statistic<"numScheduled", "num-scheduled",
              "Kernels that became state machines">,
    Statistic<"numChecked", "num-checked",
              "Native kernels that check where lanes meet">];
}

def KeepOnlyShufflesPass
    : Pass<"simt-keep-only-shuffles", "::mlir::func::FuncOp"> {
  let summary = "Leave to the emulation the warp ops that `gpu` cannot say";
  let description = [{
    `gpu.shuffle` needs the whole warp, and the dialect has no ballot, active
    mask or warp barrier. This marks every other warp op for
    `simt-emulate-warps`, and lets its scratch memory be shared memory however
    much of that the launch adds.
  }];
}

def FlattenBlockPass : Pass<"simt-flatten-block", "::mlir::func::FuncOp"> {
  let summary = "Run each block as a one-dimensional workgroup";
  let description = [{
    Some devices end a subgroup at the end of each row of a workgroup, whereas
    a warp continues into the next. So `gpu.thread_id` and `simt.lane_id` are
    computed from `simt.thread_index`, and the block's shape comes from constants
    or hidden arguments.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::gpu::GPUDialect"];
}

#endif // PTX_DIALECT_SIMT_TRANSFORMS_WARPSPASSES_TD
