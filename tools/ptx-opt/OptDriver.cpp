//===- OptDriver.cpp - Read, transform and print --------------------------===//

#include "OptDriver.h"

#include "PTX/Dialect/PTX/IR/SourceLocations.h"
#include "PTX/Support/WriteFile.h"
#include "PTX/Syntax/Import.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Support/ToolUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;

/// Goes by the file's extension, else by whether it starts with a directive.
static bool isPTX(StringRef fileName, StringRef text) {
  if (fileName.ends_with_insensitive(".ptx"))
    return true;
  if (fileName.ends_with(".mlir"))
    return false;
  text.consume_front("\xEF\xBB\xBF");
  while ((text = text.ltrim()).starts_with("//"))
    text = text.split('\n').second;
  return text.starts_with(".") || text.starts_with("/*");
}

static LogicalResult print(ModuleOp module, const MlirOptMainConfig &config,
                           raw_ostream &os) {
  Operation *op = module;
  Block *body = module.getBody();
  if (llvm::hasSingleElement(*body) && isa<spirv::ModuleOp>(body->front()))
    op = &body->front();
  if (config.shouldEmitBytecode())
    return writeBytecodeToFile(op, os);
  // At the top level, an op is printed with its aliases.
  OwningOpRef<Operation *> detached;
  if (op != module) {
    op->remove();
    detached = op;
  }
  op->print(os);
  os << '\n';
  return success();
}

static LogicalResult transform(llvm::SourceMgr &sources, bool inputIsPTX,
                               MLIRContext &context,
                               const MlirOptMainConfig &config,
                               raw_ostream &os) {
  ptx::SourceNoteHandler addSourceNotes(&context);
  OwningOpRef<ModuleOp> module =
      inputIsPTX ? ptx::importPTX(sources, &context)
                 : parseSourceFile<ModuleOp>(sources, &context);
  if (!module)
    return failure();
  PassManager pm(&context, ModuleOp::getOperationName(),
                 PassManager::Nesting::Implicit);
  pm.enableVerifier(config.shouldVerifyPasses());
  applyDefaultTimingPassManagerCLOptions(pm);
  if (failed(applyPassManagerCLOptions(pm)) ||
      failed(config.setupPassPipeline(pm)) || failed(pm.run(*module)))
    return failure();
  return print(*module, config, os);
}

static LogicalResult processChunk(std::unique_ptr<llvm::MemoryBuffer> chunk,
                                  llvm::MemoryBufferRef file,
                                  const DialectRegistry &registry,
                                  const MlirOptMainConfig &config,
                                  raw_ostream &os) {
  bool inputIsPTX = isPTX(file.getBufferIdentifier(), chunk->getBuffer());
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(chunk), SMLoc());
  MLIRContext context(registry);
  context.allowUnregisteredDialects(config.shouldAllowUnregisteredDialects());
  if (inputIsPTX || config.shouldVerifyDiagnostics())
    context.printOpOnDiagnostic(false);

  if (!config.shouldVerifyDiagnostics()) {
    SourceMgrDiagnosticHandler handler(sources, &context);
    return transform(sources, inputIsPTX, context, config, os);
  }
  SourceMgrDiagnosticVerifierHandler verifier(sources, &context,
                                              config.verifyDiagnosticsLevel());
  // Only whether the diagnostics were the expected ones counts.
  (void)transform(sources, inputIsPTX, context, config, os);
  return verifier.verify();
}

LogicalResult ptx::runOptDriver(int argc, char **argv,
                                DialectRegistry &registry) {
  auto [inputName, outputName] =
      registerAndParseCLIOptions(argc, argv, "The PTX opt tool", registry);
  const MlirOptMainConfig config = MlirOptMainConfig::createFromCLOptions();
  if (config.shouldShowDialects() || config.shouldListPasses())
    return MlirOptMain(argc, argv, inputName, outputName, registry);

  std::string error;
  std::unique_ptr<llvm::MemoryBuffer> input = openInputFile(inputName, &error);
  if (!input) {
    llvm::WithColor::error() << error << '\n';
    return failure();
  }
  auto process = [&](std::unique_ptr<llvm::MemoryBuffer> chunk,
                     const llvm::MemoryBufferRef &file, raw_ostream &os) {
    return processChunk(std::move(chunk), file, registry, config, os);
  };
  auto processAll = [&](raw_ostream &os) {
    return splitAndProcessBuffer(std::move(input), process, os,
                                 config.inputSplitMarker(),
                                 config.outputSplitMarker());
  };
  // The standard output gets the chunks that succeed; a file gets all or none.
  if (outputName == "-")
    return processAll(llvm::outs());
  std::string output;
  llvm::raw_string_ostream stream(output);
  if (failed(processAll(stream)))
    return failure();
  llvm::Error status =
      ptx::writeFile(outputName, [&](raw_ostream &os) { os << output; });
  if (!status)
    return success();
  llvm::WithColor::error() << llvm::toString(std::move(status)) << '\n';
  return failure();
}
