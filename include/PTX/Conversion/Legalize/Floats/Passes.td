//===- Passes.td - Float legalisation ----------------------*- tablegen -*-===//

#ifndef PTX_CONVERSION_LEGALIZE_FLOATS_PASSES_TD
#define PTX_CONVERSION_LEGALIZE_FLOATS_PASSES_TD

include "mlir/Pass/PassBase.td"

def LegalizeFloatsPass : Pass<"simt-legalize-floats", "::mlir::ModuleOp"> {
  let summary = "Builds exact float operations from what the device has";
  let description = [{
    Replaces the float ops of `simt`, and `arith.cmpf`, `arith.negf` and
    `math.absf`. Each becomes the device's own operation if the target
    description says that it is exact; otherwise a native sequence with a rare
    branch to the software library, or a call of that library. Only the library
    functions in use are added to the module.

    A range analysis removes the branches that cannot be taken, and the ops of
    a block share those that are left. An `f32` op that has the attribute
    `simt.no_subnormals` is taken to meet none, and one that has `simt.doubted`
    calls the library at once; a long series of those fmas becomes one loop over
    an array. `simt.grain = N : i32` promises that an op's
    result is a multiple of 2^N.

    Afterwards a float op of `arith` or `math` means the device's own operation.
    It may be contracted only if it has `fastmath<contract>`, and with
    `fastmath<afn>` it is the fast approximate one. The only float types left
    are `f16`, `f32` and `f64`; the others become integers.
  }];
  let options = [
    Option<"flushSubnormals", "flush-subnormals", "bool", "false",
           "Let each f32 operation flush subnormals or keep them, whichever "
           "is faster">
  ];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::func::FuncDialect", "::mlir::math::MathDialect",
    "::mlir::memref::MemRefDialect", "::mlir::vector::VectorDialect"
  ];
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

#endif // PTX_CONVERSION_LEGALIZE_FLOATS_PASSES_TD
