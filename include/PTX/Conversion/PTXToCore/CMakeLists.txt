set(LLVM_TARGET_DEFINITIONS PTXToCore.td)
mlir_tablegen(PTXToCore.h.inc -gen-pass-decls -name PTXToCore)
ptx_add_tablegen_target(PTXToCoreIncGen)
