//===- Passes.td - Conversion to SPIR-V --------------------*- tablegen -*-===//

#ifndef PTX_CONVERSION_CORETOSPIRV_PASSES_TD
#define PTX_CONVERSION_CORETOSPIRV_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertCoreToSPIRVPass : Pass<"convert-core-to-spirv", "::mlir::ModuleOp"> {
  let summary = "Convert legalised core dialects to a `spirv.module`";
  let description = [{
    The input has been through the legalisation passes: its control flow is
    structured, its variables are laid out and its arguments assigned. One
    `spirv.module` replaces the module's contents, with an entry point for each
    kernel, and requires just the capabilities that it uses.
  }];
  let options = [
    Option<"clientAPI", "client-api", "::mlir::simt::ClientAPI",
           "::mlir::simt::ClientAPI::OpenCL", "The flavour of SPIR-V",
           "::mlir::simt::getClientAPIValues()">
  ];
  let dependentDialects = ["::mlir::spirv::SPIRVDialect"];
}

#endif // PTX_CONVERSION_CORETOSPIRV_PASSES_TD
