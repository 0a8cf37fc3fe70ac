set(LLVM_TARGET_DEFINITIONS Passes.td)
mlir_tablegen(Passes.h.inc -gen-pass-decls -name Execution)
ptx_add_tablegen_target(PTXExecutionPassesIncGen)
