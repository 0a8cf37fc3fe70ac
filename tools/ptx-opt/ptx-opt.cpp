//===- ptx-opt.cpp - The opt tool -----------------------------------------===//

#include "OptDriver.h"
#include "PTX/Conversion/Pipelines/Registration.h"
#include "PTX/Support/FatalErrors.h"
#include "PTX/Support/Version.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"

int main(int argc, char **argv) {
  mlir::ptx::reportExhaustionAsError("ptx-opt");
  llvm::InitLLVM init(argc, argv);
  llvm::cl::SetVersionPrinter(mlir::ptx::printVersion);
  mlir::DialectRegistry registry;
  mlir::ptx::registerAllDialects(registry);
  mlir::ptx::registerAllPasses();
  mlir::registerCanonicalizer();
  mlir::registerCSE();
  mlir::registerInliner();
  mlir::registerSymbolDCE();
  mlir::registerSCCP();
  mlir::registerLoopInvariantCodeMotion();
  return failed(mlir::ptx::runOptDriver(argc, argv, registry));
}
