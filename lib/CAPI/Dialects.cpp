//===- Dialects.cpp - Our dialects in MLIR's C API ------------------------===//

#include "PTX-c/Dialects.h"

#include "PTX/Conversion/Pipelines/Registration.h"
#include "PTX/Dialect/PTX/IR/PTXDialect.h"
#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Syntax/Export.h"
#include "PTX/Syntax/Import.h"
#include "mlir/CAPI/Registration.h"
#include "mlir/CAPI/Utils.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(PTX, ptx, ptx::PTXDialect)
MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(SIMT, simt, simt::SIMTDialect)

void mlirPTXRegisterAllDialects(MlirDialectRegistry registry) {
  ptx::registerAllDialects(*unwrap(registry));
}

void mlirPTXRegisterAllPasses() { ptx::registerAllPasses(); }

MlirModule mlirPTXImport(MlirContext context, MlirStringRef text,
                         MlirStringRef fileName) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(unwrap(text), unwrap(fileName)),
      SMLoc());
  return wrap(ptx::importPTX(sources, unwrap(context)).release());
}

MlirLogicalResult mlirPTXExport(MlirModule module, MlirStringCallback callback,
                                void *userData) {
  detail::CallbackOstream stream(callback, userData);
  return wrap(ptx::exportPTX(unwrap(module), stream));
}
