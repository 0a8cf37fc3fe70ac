//===- Passes.td - From the core form to AMDGPU ------------*- tablegen -*-===//

#ifndef PTX_CONVERSION_CORETOAMDGPU_PASSES_TD
#define PTX_CONVERSION_CORETOAMDGPU_PASSES_TD

include "mlir/Pass/PassBase.td"

def ChipOption : Option<"chip", "chip", "std::string", [{"gfx1100"}],
                        "The processor to compile for">;

def UseMatrixUnitsPass
    : Pass<"amdgpu-use-matrix-units", "::mlir::func::FuncOp"> {
  let summary = "Compute `simt.mma` with WMMA or MFMA instructions";
  let description = [{
    It takes products of `f16`, `bf16` and 8-bit integers, and leaves the rest
    to `simt-expand-products`. On a wave of 64 it leaves each op too, on a path
    that is taken when only one of the wave's warps is running.
  }];
  let options = [ChipOption];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::LLVM::LLVMDialect", "::mlir::vector::VectorDialect"
  ];
}

def ConvertCoreToAMDGPUPass
    : Pass<"convert-core-to-amdgpu", "::mlir::ModuleOp"> {
  let summary = "Convert the legalised core form to the LLVM and ROCDL dialects";
  let description = [{
    The result holds no attribute of ours, so the stock `mlir-translate` takes
    it. Addresses stay integers, cast to a pointer at each access.
  }];
  let options = [ChipOption];
}

def RebuildPointersPass : Pass<"amdgpu-rebuild-pointers", "::mlir::ModuleOp"> {
  let summary = "Turn integer address arithmetic into pointer arithmetic";
  let description = [{
    LLVM neither promotes nor disambiguates memory that is reached through
    `llvm.inttoptr`. This pass follows each address back through additions,
    selects and block arguments, and repeats them on a pointer. It leaves alone
    any sum that might move from one variable to another.
  }];
  let dependentDialects = ["::mlir::LLVM::LLVMDialect"];
}

#endif // PTX_CONVERSION_CORETOAMDGPU_PASSES_TD
