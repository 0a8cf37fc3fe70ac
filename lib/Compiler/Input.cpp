//===- Input.cpp - Reads what the compiler takes --------------------------===//

#include "PTX/Compiler/Input.h"

#include "PTX/Conversion/LLVMToPTX/Passes.h"
#include "PTX/Syntax/Import.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::ptx;

OwningOpRef<ModuleOp> ptx::readInput(llvm::SourceMgr &sources,
                                     MLIRContext *context) {
  if (!sources.getMemoryBuffer(sources.getMainFileID())
           ->getBufferIdentifier()
           .ends_with(".mlir"))
    return importPTX(sources, context);
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(sources, context);
  PassManager pm(context);
  pm.addPass(createConvertNVVMToPTXPass());
  if (!module || failed(pm.run(*module)))
    return nullptr;
  return module;
}
