//===- ArithmeticPasses.td - Passes that legalise arithmetic -*- tablegen -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_ARITHMETICPASSES_TD
#define PTX_DIALECT_SIMT_TRANSFORMS_ARITHMETICPASSES_TD

include "PTX/Dialect/SIMT/Transforms/PassBase.td"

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

#endif // PTX_DIALECT_SIMT_TRANSFORMS_ARITHMETICPASSES_TD
