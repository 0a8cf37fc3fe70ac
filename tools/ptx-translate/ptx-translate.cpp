//===- ptx-translate.cpp - Converts between PTX and MLIR ------------------===//

#include "PTX/Syntax/Import.h"
#include "mlir/Tools/mlir-translate/MlirTranslateMain.h"
#include "mlir/Tools/mlir-translate/Translation.h"

using namespace mlir;

static void registerTranslations() {
  TranslateToMLIRRegistration(
      "import-ptx", "Read PTX into the ptx dialect",
      [](llvm::SourceMgr &sourceMgr,
         MLIRContext *context) -> OwningOpRef<Operation *> {
        context->printOpOnDiagnostic(false);
        return ptx::importPTX(sourceMgr, context);
      });
}

int main(int argc, char **argv) {
  registerTranslations();
  return failed(mlirTranslateMain(argc, argv, "PTX translation tool"));
}
