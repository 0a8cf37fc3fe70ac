//===- PassBase.td - What the passes share -----------------*- tablegen -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_PASSBASE_TD
#define PTX_DIALECT_SIMT_TRANSFORMS_PASSBASE_TD

include "mlir/Pass/PassBase.td"

class ExecutionPass<string name> : Pass<name, "::mlir::ModuleOp"> {
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::func::FuncDialect", "::mlir::gpu::GPUDialect",
    "::mlir::math::MathDialect", "::mlir::memref::MemRefDialect",
    "::mlir::simt::SIMTDialect", "::mlir::ub::UBDialect",
    "::mlir::vector::VectorDialect"];
}

#endif // PTX_DIALECT_SIMT_TRANSFORMS_PASSBASE_TD
