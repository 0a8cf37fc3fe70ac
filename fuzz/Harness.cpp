//===- Harness.cpp - What the fuzzers share -------------------------------===//

#include "Harness.h"

#include "PTX/Compiler/Compiler.h"
#include "PTX/Syntax/Import.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::ptx;
using namespace mlir::ptx::fuzz;

void fuzz::require(bool holds, const Twine &otherwise) {
  if (holds)
    return;
  llvm::errs() << "FINDING: " << otherwise << "\n";
  std::abort();
}

/// Loading the dialects takes longer than most inputs do, so inputs share a
/// context. It never frees an attribute, so it is replaced now and then.
static MLIRContext *getSharedContext() {
  constexpr unsigned kTrialsPerContext = 2000;
  static std::optional<MLIRContext> context;
  static unsigned numTrials = 0;
  if (numTrials++ % kTrialsPerContext == 0) {
    DialectRegistry registry;
    registerCompilerDialects(registry);
    context.emplace(registry, MLIRContext::Threading::DISABLED);
    context->printOpOnDiagnostic(false);
  }
  return &*context;
}

Trial::Trial()
    : context(getSharedContext()),
      handler(context, [this](Diagnostic &diagnostic) { record(diagnostic); }) {
}

void Trial::record(Diagnostic &diagnostic) {
  // Printing is what reads a message's arguments.
  std::string message = diagnostic.str();
  for (Diagnostic &note : diagnostic.getNotes())
    message += "; " + note.str();
  if (diagnostic.getSeverity() != DiagnosticSeverity::Error)
    return;
  errors += message + "\n";
  if (!diagnostic.getLocation()->findInstanceOf<FileLineColLoc>())
    hasUnlocatedError = true;
}

OwningOpRef<ModuleOp> Trial::importText(StringRef ptx) const {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(ptx, "input.ptx"), SMLoc());
  return importPTX(sources, context);
}

void Trial::requireErrorsMatch(LogicalResult result) const {
  require(succeeded(result) || !errors.empty(), "a failure has no error");
  require(failed(result) || errors.empty(), "a success has errors: " + errors);
}

void Trial::requireLocatedErrors() const {
  require(!hasUnlocatedError, "an error has no location: " + errors);
}

void Trial::requireNoInternalError() const {
  for (StringRef phrase : {"' op ", "failed to legalize", "SPIR-V is invalid",
                           "does not dominate"})
    require(!StringRef(errors).contains(phrase), "internal error: " + errors);
}
