//===- Tool.cpp - Files and messages of a command-line tool ---------------===//

#include "Tool.h"

#include "PTX/Compiler/Compiler.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::ptx;
namespace fs = llvm::sys::fs;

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

static std::error_code finish(llvm::raw_fd_ostream &os,
                              function_ref<void(raw_ostream &)> write) {
  write(os);
  os.flush();
  std::error_code error = os.error();
  // A stream that is destroyed with an error aborts.
  os.clear_error();
  return error;
}

static std::error_code writeInPlace(StringRef path,
                                    function_ref<void(raw_ostream &)> write) {
  std::error_code error;
  llvm::raw_fd_ostream os(path, error);
  return error ? error : finish(os, write);
}

static std::error_code writeAndRename(StringRef path,
                                      function_ref<void(raw_ostream &)> write) {
  llvm::Expected<fs::TempFile> temporary =
      fs::TempFile::create(path + ".tmp-%%%%%%");
  if (!temporary)
    return llvm::errorToErrorCode(temporary.takeError());
  llvm::raw_fd_ostream os(temporary->FD, /*shouldClose=*/false);
  if (std::error_code error = finish(os, write)) {
    llvm::consumeError(temporary->discard());
    return error;
  }
  return llvm::errorToErrorCode(temporary->keep(path));
}

llvm::Error ptx::writeFile(StringRef path,
                           function_ref<void(raw_ostream &)> write) {
  // Renaming would replace a link, a pipe or a device, not write to it.
  fs::file_status status;
  bool isSpecial =
      path == "-" || (!fs::status(path, status, /*follow=*/false) &&
                      !fs::is_regular_file(status));
  if (std::error_code error =
          isSpecial ? writeInPlace(path, write) : writeAndRename(path, write))
    return llvm::createStringError("cannot write '" + path +
                                   "': " + error.message());
  return llvm::Error::success();
}
