//===- Passes.td - From the core form to gpu ---------------*- tablegen -*-===//

#ifndef PTX_CONVERSION_CORETOGPU_PASSES_TD
#define PTX_CONVERSION_CORETOGPU_PASSES_TD

include "mlir/Pass/PassBase.td"

def PrepareForGPUPass : Pass<"ptx-prepare-for-gpu", "::mlir::ModuleOp"> {
  let summary = "Say that the kernels will be launched by `gpu.launch_func`";
  let description = [{
    It notes the type of each kernel parameter, of which the core form keeps
    only the size, and that there will be no status buffer.
  }];
  let dependentDialects = ["::mlir::LLVM::LLVMDialect",
                           "::mlir::simt::SIMTDialect"];
}

def ConvertCoreToGPUPass : Pass<"convert-core-to-gpu", "::mlir::ModuleOp"> {
  let summary = "Convert the legalised core form to a `gpu.module`";
  let description = [{
    The result has only `gpu`, `arith`, `cf`, `func`, `vector` and `llvm` ops.
    Each kernel is a `gpu.func` whose arguments are its parameters.
  }];
  let options = [
    Option<"moduleName", "module-name", "std::string", [{"kernels"}],
           "The name of the gpu.module">
  ];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::gpu::GPUDialect",
    "::mlir::LLVM::LLVMDialect", "::mlir::memref::MemRefDialect",
    "::mlir::vector::VectorDialect"
  ];
}

#endif // PTX_CONVERSION_CORETOGPU_PASSES_TD
