//===- Tool.cpp - Files and messages of a command-line tool ---------------===//

#include "Tool.h"

#include "PTX/Compiler/Compiler.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::ptx;

static LogicalResult printIfUnlocated(StringRef tool, Diagnostic &diagnostic) {
  if (!isa<UnknownLoc>(diagnostic.getLocation()) ||
      !diagnostic.getNotes().empty())
    return failure();
  (diagnostic.getSeverity() == DiagnosticSeverity::Error
       ? llvm::WithColor::error(llvm::errs(), tool)
       : llvm::WithColor::warning(llvm::errs(), tool))
      << diagnostic << "\n";
  return success();
}

Tool::Tool(StringRef name)
    : printLocated(sources, &context),
      printUnlocated(&context, [name](Diagnostic &diagnostic) {
        return printIfUnlocated(name, diagnostic);
      }) {
  DialectRegistry registry;
  registerCompilerDialects(registry);
  context.appendDialectRegistry(registry);
  context.printOpOnDiagnostic(false);
}

LogicalResult Tool::openInput(StringRef path) {
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> file = readFile(path);
  if (!file)
    return report(file.takeError());
  sources.AddNewSourceBuffer(std::move(*file), SMLoc());
  return success();
}

LogicalResult Tool::report(llvm::Error error) {
  if (error)
    return emitError(UnknownLoc::get(&context),
                     llvm::toString(std::move(error)));
  return success();
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
ptx::readFile(StringRef path) {
  auto file = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!file)
    return llvm::createStringError("cannot read '" + path +
                                   "': " + file.getError().message());
  return std::move(*file);
}
