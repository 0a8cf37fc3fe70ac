//===- ptx-compile.cpp - PTX to a binary in one step ----------------------===//

#include "Common/CompileFlags.h"
#include "Common/Progress.h"
#include "Common/Tool.h"
#include "PTX/Compiler/Input.h"
#include "PTX/Support/FatalErrors.h"
#include "PTX/Support/WriteFile.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"

using namespace mlir;
using namespace mlir::ptx;
namespace cl = llvm::cl;

namespace {
struct Flags {
  cl::cat category{getToolCategory()};
  cl::opt<std::string> input{cl::Positional, cl::desc("<PTX file>"), category};
  cl::opt<std::string> target{
      "target", cl::desc("vulkan, opencl, or an AMDGPU chip such as gfx1100"),
      cl::value_desc("name"), cl::init("vulkan"), category};
  cl::opt<std::string> output{"o", cl::desc("The output; - is standard output"),
                              cl::value_desc("file"), category};
  cl::opt<std::string> abi{"abi", cl::desc("Write the ABI as JSON"),
                           cl::value_desc("file"), category};
  cl::list<std::string> kernels{
      "kernel", cl::desc("Compile only these kernels"),
      cl::value_desc("name,..."), cl::CommaSeparated, category};
  cl::list<unsigned> blockSize{
      "block-size", cl::desc("The one block shape that will be launched"),
      cl::value_desc("x,y,z"), cl::CommaSeparated, category};
  cl::opt<unsigned> dynamicShared{
      "dynamic-shared", cl::desc("The dynamic shared memory of every launch"),
      cl::value_desc("bytes"), category};
  cl::opt<OutputKind> emit{
      "emit", cl::desc("What to write"), cl::init(OutputKind::Binary),
      cl::values(
          clEnumValN(OutputKind::Binary, "binary", "SPIR-V or a code object"),
          clEnumValN(OutputKind::LLVM, "llvm", "LLVM IR, for AMDGPU"),
          clEnumValN(OutputKind::Assembly, "asm", "Assembly, for AMDGPU")),
      category};
  CompileFlags compile;
};
} // namespace

static llvm::Expected<CompileOptions> getOptions(const Flags &flags) {
  if (flags.input.empty())
    return llvm::createStringError("name a PTX file, or - for standard input");
  if (flags.output.empty() && flags.emit == OutputKind::Binary)
    return llvm::createStringError("name the output file with -o");
  if (flags.blockSize.size() > 3 || llvm::is_contained(flags.blockSize, 0U))
    return llvm::createStringError(
        "--block-size takes one to three numbers above zero");

  CompileOptions options = flags.compile.getOptions();
  if (llvm::Error error = Target::get(flags.target).moveInto(options.target))
    return error;
  if (llvm::Error error =
          flags.compile.updateTarget(options.target.description))
    return error;
  options.kernels.assign(flags.kernels.begin(), flags.kernels.end());
  if (!flags.blockSize.empty())
    llvm::copy(flags.blockSize,
               options.blockSize.emplace(Dim3{1, 1, 1}).begin());
  if (flags.dynamicShared.getNumOccurrences() != 0)
    options.dynamicShared = flags.dynamicShared;
  options.output = flags.emit;
  return options;
}

static FailureOr<CompiledModule>
compileInput(Tool &tool, const CompileOptions &options,
             std::chrono::seconds progressDelay) {
  // For less, starting threads takes longer than they save.
  constexpr size_t kMinBytesForThreads = 32 << 10;
  llvm::SourceMgr &sources = tool.getSources();
  if (sources.getMemoryBuffer(sources.getMainFileID())->getBufferSize() <
      kMinBytesForThreads)
    tool.getContext()->disableMultithreading();

  Progress progress(tool.getContext(), progressDelay);
  progress.setStep("parsing");
  ModuleOp module = readInput(sources, tool.getContext()).release();
  llvm::BuryPointer(module.getOperation());
  if (!module)
    return failure();
  progress.setStep("compiling");
  return compileInPlace(module, options);
}

static LogicalResult run(const Flags &flags) {
  // The linker resets every flag in the process, so read them all first.
  std::string output = flags.output.empty() ? "-" : flags.output.getValue();
  std::string abi = flags.abi;
  // Taking the IR and its context apart would only delay the exit.
  Tool &tool = *new Tool("ptx-compile");
  llvm::BuryPointer(&tool);
  CompileOptions options;
  if (failed(tool.report(getOptions(flags).moveInto(options))) ||
      failed(tool.openInput(flags.input)))
    return failure();

  FailureOr<CompiledModule> compiled =
      compileInput(tool, options, flags.compile.getProgressDelay());
  if (failed(compiled))
    return failure();
  if (!abi.empty() && failed(tool.report(writeFile(abi, [&](raw_ostream &os) {
        os << llvm::formatv("{0:2}\n", toJSON(compiled->abi));
      }))))
    return failure();
  return tool.report(
      writeFile(output, [&](raw_ostream &os) { os << compiled->binary; }));
}

int main(int argc, char **argv) {
  reportExhaustionAsError("ptx-compile");
  llvm::InitLLVM init(argc, argv);
  Flags flags;
  parseCommandLine(argc, argv,
                   "Compiles PTX to SPIR-V or an AMDGPU code object");
  return failed(run(flags)) ? EXIT_FAILURE : EXIT_SUCCESS;
}
