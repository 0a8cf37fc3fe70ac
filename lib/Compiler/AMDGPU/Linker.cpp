//===- Linker.cpp - From an object file to a code object ------------------===//

#include "Linker.h"

#include "lld/Common/Driver.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"

#include <mutex>

LLD_HAS_DRIVER(elf)

using namespace llvm;

static Error runLinker(ArrayRef<const char *> arguments) {
  // lld keeps its state in globals.
  static std::mutex mutex;
  static bool canRun = true;
  std::scoped_lock lock(mutex);
  if (!canRun)
    return createStringError("the linker cannot run after an earlier failure");

  std::string log;
  raw_string_ostream os(log);
  lld::Result result =
      lld::lldMain(arguments, os, os, {{lld::Gnu, &lld::elf::link}});
  canRun = result.canRunAgain;
  if (result.retCode != 0)
    return createStringError("cannot link the code object: " +
                             StringRef(log).trim());
  return Error::success();
}

Expected<std::string> mlir::ptx::amdgpu::linkCodeObject(StringRef object) {
  // lld reads and writes only files.
  SmallString<128> input;
  SmallString<128> output;
  if (std::error_code code = sys::fs::createTemporaryFile("ptx", "o", input))
    return createStringError(code, "cannot create a temporary file");
  FileRemover removeInput(input);
  if (std::error_code code = sys::fs::createTemporaryFile("ptx", "so", output))
    return createStringError(code, "cannot create a temporary file");
  FileRemover removeOutput(output);

  if (Error error = writeToOutput(input, [&](raw_ostream &os) {
        os << object;
        return Error::success();
      }))
    return error;
  if (Error error =
          runLinker({"ld.lld", "-shared", "--no-undefined", "--threads=1",
                     input.c_str(), "-o", output.c_str()}))
    return error;
  ErrorOr<std::unique_ptr<MemoryBuffer>> linked = MemoryBuffer::getFile(output);
  if (!linked)
    return createFileError(output, linked.getError());
  return (*linked)->getBuffer().str();
}
