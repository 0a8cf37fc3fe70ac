//===- TuningPasses.td - Passes that only buy speed --------*- tablegen -*-===//
//
// Each does nothing unless the target's field of the same name is set, and the
// pipelines leave all of them out with `optimize=false`.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_TUNINGPASSES_TD
#define PTX_DIALECT_SIMT_TRANSFORMS_TUNINGPASSES_TD

include "PTX/Dialect/SIMT/Transforms/PassBase.td"

def HoistCopiesPass : CodeGenPass<"simt-hoist-copies"> {
  let summary = "Load the copies that end a block ahead of its work";
  let description = [{
    Where nothing can write their sources in between, the asynchronous copies
    that end a block become loads just after an earlier barrier, and stores at
    the block's end. It precedes `--simt-lower-async-copies`.
  }];
  let options = [
    Option<"maxPendingBytes", "max-pending-bytes", "unsigned", "128",
           "The data that one thread may hold back">];
  let statistics = [
    Statistic<"numHoisted", "num-hoisted",
              "Batches of copies that load early">];
}

def RotateCopiesPass : CodeGenPass<"simt-rotate-copies"> {
  let summary = "Start the copies that end an iteration at the top of the next";
  let description = [{
    They also start on the loop's exits. Each thread does the same things in the
    same order, but no load is in flight on a back edge. Drivers overlook such a
    load, and make the first unrelated one in the next iteration wait for it. It
    precedes `--simt-lower-async-copies`.
  }];
  let statistics = [
    Statistic<"numRotated", "num-rotated",
              "Loops whose copies start in the next iteration">];
}

def HintLoopsPass : Pass<"simt-hint-loops", "::mlir::func::FuncOp"> {
  let summary = "Tell drivers not to unroll long loops";
  let description = [{
    The branch of a long loop costs next to nothing, whereas each copy of its
    body costs the driver time to compile. Such a `simt.loop` gets `no_unroll`,
    unless it carries many values. It follows `--simt-structurize`.
  }];
  let statistics = [
    Statistic<"numHinted", "num-hinted",
              "Loops that are not to be unrolled">];
}

def WatchSharedFloatsPass
    : Pass<"simt-watch-shared-floats", "::mlir::ModuleOp"> {
  let summary = "Checks floats as they are stored to shared memory, not at use";
  let description = [{
    For a device that flushes `f32` subnormals. Where sums of products read
    their factors from shared memory, as in a tiled matrix product, each stored
    word is checked, and a tiny one sets an alarm in a further word of shared
    memory. So does a tiny value that enters their loop from outside. The sums
    get a second version that runs while the alarm is quiet, and whose ops have
    the attribute `simt.no_subnormals`. The original fmas get `simt.doubted`.
    What else the quiet alarm shows is passed on as `simt.grain`.

    A kernel stays as it is if it has no room for the alarm, or may write shared
    memory other than by storing 32-bit floats, or integers that may hold them.
    Run this before `simt-lay-out-memory`.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::memref::MemRefDialect", "::mlir::vector::VectorDialect"
  ];
}

def RecomputeAddressesPass
    : Pass<"simt-recompute-addresses", "::mlir::func::FuncOp"> {
  let summary = "Compute the shared addresses that come from other lanes";
  let description = [{
    `ldmatrix` and `stmatrix` fetch the addresses of rows by shuffles. Where an
    address follows from the thread's index and from values that the whole block
    agrees on, the lane that needs it computes it instead. Blocks must have been
    flattened.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::gpu::GPUDialect"];
}

def LoadFactorsPass : Pass<"simt-load-factors", "::mlir::func::FuncOp"> {
  let summary = "Let the warp load the factors of a matrix product at once";
  let description = [{
    Where the registers of a factor of `simt.mma` come from shared loads that,
    taken over the warp, provably cover an aligned matrix of evenly spaced
    lines, one `simt.load_factor` gives them. It follows
    `simt-recompute-addresses`, and leaves the old loads to be cleaned up. A
    warp barrier keeps each such load behind the products that precede it.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::gpu::GPUDialect"];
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

def NarrowBarriersPass : Pass<"simt-narrow-barriers", "::mlir::func::FuncOp"> {
  let summary = "Find the barriers that need not order global memory";
  let description = [{
    Ordering global memory makes a barrier slower. One that no path reaches from
    a global access without passing another barrier gets `simt.shared_only`.
    Invariant loads do not count, nor do those that only fill shared memory.
  }];
  let statistics = [
    Statistic<"numNarrowed", "num-narrowed",
              "Barriers that order only shared memory">];
}

#endif // PTX_DIALECT_SIMT_TRANSFORMS_TUNINGPASSES_TD
