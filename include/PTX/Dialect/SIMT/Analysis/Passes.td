//===- Passes.td - Passes that print the analyses ----------*- tablegen -*-===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_PASSES_TD
#define PTX_DIALECT_SIMT_ANALYSIS_PASSES_TD

include "mlir/Pass/PassBase.td"

class PrintPass<string name> : Pass<"simt-print-" # name, "::mlir::ModuleOp"> {
  let description = [{
    For tests and debugging. It writes to standard error, and changes nothing.
  }];
}

def PrintUniformityPass : PrintPass<"uniformity"> {
  let summary = "Print which values and branches the threads of a kernel agree on";
}

def PrintConvergencePass : PrintPass<"convergence"> {
  let summary = "Print the barriers and warp ops that threads may reach apart";
}

def PrintProgressPass : PrintPass<"progress"> {
  let summary = "Print the loops that may wait for another thread";
}

def PrintAddressesPass : PrintPass<"addresses"> {
  let summary = "Print the base, the terms and the offset of each address";
}

def PrintFloatRangesPass : PrintPass<"float-ranges"> {
  let summary = "Print what is known of each float";
}

def PrintCallGraphPass : PrintPass<"call-graph"> {
  let summary = "Print the functions that each function may reach";
}

#endif // PTX_DIALECT_SIMT_ANALYSIS_PASSES_TD
