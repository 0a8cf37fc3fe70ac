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
    "::mlir::vector::VectorDialect"
  ];
}

#endif // PTX_CONVERSION_LEGALIZE_FLOATS_PASSES_TD
