//===- WriteFile.cpp - All of a file or none of it ------------------------===//

#include "PTX/Support/WriteFile.h"

#include "llvm/Support/FileSystem.h"

using namespace mlir;
namespace fs = llvm::sys::fs;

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

std::error_code ptx::replaceFile(StringRef path,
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
          isSpecial ? writeInPlace(path, write) : replaceFile(path, write))
    return llvm::createStringError("cannot write '" + path +
                                   "': " + error.message());
  return llvm::Error::success();
}
