//===- PTXToCore.td - PTX to the core dialects -------------*- tablegen -*-===//

#ifndef PTX_CONVERSION_PTXTOCORE_PTXTOCORE_TD
#define PTX_CONVERSION_PTXTOCORE_PTXTOCORE_TD

include "mlir/Pass/PassBase.td"

def ConvertPTXToCorePass : Pass<"convert-ptx-to-core", "::mlir::ModuleOp"> {
  let summary = "Spells out every PTX instruction in core dialects and `simt`";
  let description = [{
    The input must be in SSA form; the pipeline `--ptx-to-core` gets it there
    first. The output does not depend on the target and has no undefined
    behaviour that the PTX lacked. An instruction without a lowering is an
    error. `docs/lowering.md` describes the result.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::func::FuncDialect", "::mlir::gpu::GPUDialect",
    "::mlir::math::MathDialect", "::mlir::memref::MemRefDialect",
    "::mlir::scf::SCFDialect", "::mlir::simt::SIMTDialect",
    "::mlir::vector::VectorDialect"];
}

#endif // PTX_CONVERSION_PTXTOCORE_PTXTOCORE_TD
