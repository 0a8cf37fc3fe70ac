//===- Dialects.h - Our dialects in MLIR's C API ----------------*- C++ -*-===//
//
// These work on the caller's own MLIR, so they are in an archive,
// mlir-ptx::CAPIDialects, and not in the shared library.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_C_DIALECTS_H
#define PTX_C_DIALECTS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(PTX, ptx);
MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(SIMT, simt);

/// Adds our dialects, and the upstream ones that our passes read or create.
MLIR_CAPI_EXPORTED void
mlirPTXRegisterAllDialects(MlirDialectRegistry registry);

/// Registers our passes and pipelines for `mlirParsePassPipeline`.
MLIR_CAPI_EXPORTED void mlirPTXRegisterAllPasses(void);

/// Parses PTX text, which locations call `fileName`. The module is null after
/// an error, which goes to the context's diagnostic handlers.
MLIR_CAPI_EXPORTED MlirModule mlirPTXImport(MlirContext context,
                                            MlirStringRef text,
                                            MlirStringRef fileName);

/// Prints a module of the PTX dialect as PTX, in pieces.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirPTXExport(MlirModule module,
                                                   MlirStringCallback callback,
                                                   void *userData);

#ifdef __cplusplus
}
#endif

#endif // PTX_C_DIALECTS_H
