//===- CompileFlags.cpp - Flags of every tool that compiles ---------------===//

#include "CompileFlags.h"

#include "Tool.h"
#include "llvm/Config/llvm-config.h"

using namespace mlir;
using namespace mlir::ptx;

llvm::cl::OptionCategory &ptx::getToolCategory() {
  static llvm::cl::OptionCategory category("Options");
  return category;
}

CompileOptions CompileFlags::getOptions() const {
  CompileOptions options;
  options.flushSubnormals = subnormals == Subnormals::Flush;
  options.stackSize = stackSize;
  options.validate = validate;
  options.remarks = remarks;
  return options;
}

static llvm::Error applyProfile(StringRef path,
                                simt::TargetDescription &target) {
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> file = readFile(path);
  if (!file)
    return file.takeError();
  StringRef text = (*file)->getBuffer();
  text.consume_front("\xEF\xBB\xBF");
  // Refusing nested values also keeps the recursive parser shallow.
  if (!text.ltrim().starts_with("{") || text.count('{') + text.count('[') != 1)
    return llvm::createFileError(
        path, llvm::createStringError("a profile is one flat JSON object"));
  llvm::Expected<llvm::json::Value> fields = llvm::json::parse(text);
  llvm::Error error =
      fields ? target.update(*fields->getAsObject()) : fields.takeError();
  return error ? llvm::createFileError(path, std::move(error))
               : llvm::Error::success();
}

llvm::Error CompileFlags::updateTarget(simt::TargetDescription &target) const {
  if (!profile.empty())
    if (llvm::Error error = applyProfile(profile, target))
      return error;
  for (StringRef setting : settings)
    if (llvm::Error error = target.update(setting))
      return error;
  return llvm::Error::success();
}

void ptx::parseCommandLine(int argc, char **argv, StringRef overview) {
  llvm::cl::HideUnrelatedOptions(getToolCategory());
  llvm::cl::SetVersionPrinter([](raw_ostream &os) {
    os << "mlir-ptx " PTX_VERSION ", on LLVM " LLVM_VERSION_STRING "\n";
  });
  llvm::cl::ParseCommandLineOptions(argc, argv, overview);
}
