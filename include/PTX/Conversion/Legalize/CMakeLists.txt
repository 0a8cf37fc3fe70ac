set(LLVM_TARGET_DEFINITIONS Passes.td)
mlir_tablegen(Passes.h.inc -gen-pass-decls -name Legalize)
ptx_add_tablegen_target(PTXLegalizeIncGen)
add_subdirectory(Execution)

add_subdirectory(Floats)
