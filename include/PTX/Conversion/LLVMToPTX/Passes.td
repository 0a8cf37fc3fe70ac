//===- Passes.td - From the LLVM dialect to PTX ------------*- tablegen -*-===//

#ifndef PTX_CONVERSION_LLVMTOPTX_PASSES_TD
#define PTX_CONVERSION_LLVMTOPTX_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertInlinePTXPass : Pass<"convert-inline-ptx", "::mlir::ModuleOp"> {
  let summary = "Replace each `llvm.inline_asm` that holds PTX by `ptx` ops";
  let description = [{
    The statements of a function are read together, so they share the carry
    flag and the registers that they declare. Other assembly is left alone.
  }];
  let dependentDialects = ["::mlir::LLVM::LLVMDialect",
                           "::mlir::ptx::PTXDialect"];
}

def ConvertNVVMToPTXPass : Pass<"convert-nvvm-to-ptx", "::mlir::ModuleOp"> {
  let summary = "Make a module of the LLVM and NVVM dialects a PTX module";
  let description = [{
    Functions, variables, calls, atomics, NVVM's ops and intrinsics and inline
    PTX become `ptx` ops, and branches `cf` ops. Arithmetic and plain accesses
    stay as they are, so the result can go to the targets that end in LLVM. It
    does nothing unless every function is an `llvm.func`.
  }];
  let dependentDialects = [
    "::mlir::cf::ControlFlowDialect", "::mlir::LLVM::LLVMDialect",
    "::mlir::ptx::PTXDialect"
  ];
}

#endif // PTX_CONVERSION_LLVMTOPTX_PASSES_TD
