//===- ptx-run.cpp - Runs a launch file on a device -----------------------===//

#include "Common/CompileFlags.h"
#include "Common/Tool.h"
#include "CrashGuard.h"
#include "PTX/Runtime/DeviceRegistry.h"
#include "PTX/Runtime/NumPy.h"
#include "PTX/Runtime/Probes.h"
#include "PTX/Runtime/Runner.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"

using namespace mlir;
using namespace mlir::ptx;
namespace cl = llvm::cl;

namespace {
struct Flags {
  cl::cat category{getToolCategory()};
  cl::opt<std::string> input{cl::Positional, cl::desc("<launch file>"),
                             category};
  cl::opt<std::string> device{
      "device", cl::desc("Where to run; see --list-devices"),
      cl::value_desc("api[:index or name]"), cl::init("vulkan"), category};
  cl::opt<bool> listDevices{"list-devices", cl::desc("List the devices"),
                            category};
  cl::opt<bool> printProfile{"print-profile",
                             cl::desc("Print the device's target description"),
                             category};
  cl::opt<std::string> outputDir{
      "output-dir", cl::desc("Write the outputs there, and print no summary"),
      cl::value_desc("folder"), category};
  cl::opt<bool> numPy{"npy", cl::desc("Write .npy files, not raw .bin files"),
                      category};
  cl::opt<std::string> print{
      "print", cl::desc("Print every element of the outputs, as this type"),
      cl::value_desc("type"), cl::ValueOptional, category};
  cl::opt<unsigned> repeat{"repeat",
                           cl::desc("Time this many more passes on the device"),
                           cl::value_desc("count"), category};
  cl::opt<bool> statistics{
      "pipeline-stats", cl::desc("Print what the driver says of each kernel"),
      category};
  cl::opt<bool> compileOnly{
      "compile-only", cl::desc("Have the driver compile, but run nothing"),
      category};
  CompileFlags compile;
};

/// What to do once the kernels are compiled. It is a copy of the flags, because
/// the AMDGPU linker resets every flag in the process.
struct Report {
  explicit Report(const Flags &flags)
      : folder(flags.outputDir), asNumPy(flags.numPy),
        everyElement(flags.print.getNumOccurrences() != 0),
        type(ElementType::lookup(flags.print)), repeats(flags.repeat),
        statistics(flags.statistics), compileOnly(flags.compileOnly) {}

  llvm::Error addOutput(const DataSpec &buffer, ArrayRef<uint8_t> data) const;
  llvm::Error addTime(double microseconds) const;

  std::string folder;
  bool asNumPy;
  bool everyElement;
  /// Replaces each buffer's own type, unless it is null.
  const ElementType *type;
  unsigned repeats;
  bool statistics;
  bool compileOnly;
};
} // namespace

llvm::Error Report::addOutput(const DataSpec &buffer,
                              ArrayRef<uint8_t> data) const {
  if (folder.empty() || everyElement)
    printBuffer(llvm::outs(), buffer.name, data, type ? *type : *buffer.type,
                everyElement);
  if (folder.empty())
    return llvm::Error::success();
  return writeFile(folder + "/" + buffer.name + (asNumPy ? ".npy" : ".bin"),
                   [&](raw_ostream &os) {
                     if (asNumPy)
                       os << getNumPyHeader(*buffer.type, data.size());
                     os << llvm::toStringRef(data);
                   });
}

llvm::Error Report::addTime(double microseconds) const {
  if (!folder.empty())
    return writeFile(folder + "/timing.json", [&](raw_ostream &os) {
      os << llvm::formatv("{{\"median_us\": {0:f3}}\n", microseconds);
    });
  llvm::outs() << llvm::formatv("median of {0} passes: {1:f3} us\n", repeats,
                                microseconds);
  return llvm::Error::success();
}

static llvm::Error checkFlags(const Flags &flags) {
  constexpr unsigned kMaxRepeats = 100000;
  if (flags.input.empty() && !flags.printProfile)
    return llvm::createStringError("name a launch file, or see --help");
  if (!flags.print.empty() && !ElementType::lookup(flags.print))
    return llvm::createStringError("--print takes one of " +
                                   ElementType::getNames());
  if (flags.repeat > kMaxRepeats)
    return llvm::createStringError("--repeat is at most " + Twine(kMaxRepeats));
  if (flags.numPy && flags.outputDir.empty())
    return llvm::createStringError("--npy needs --output-dir");
  return llvm::Error::success();
}

static llvm::Error createFolder(StringRef path) {
  if (path.empty())
    return llvm::Error::success();
  if (std::error_code error = llvm::sys::fs::create_directories(path))
    return llvm::createStringError("cannot create '" + path +
                                   "': " + error.message());
  return llvm::Error::success();
}

static std::unique_ptr<Device> prepareDevice(Tool &tool, const Flags &flags) {
  std::unique_ptr<Device> device;
  if (failed(tool.report(openDevice(flags.device).moveInto(device))) ||
      (!flags.compileOnly && failed(probeDevice(*device, tool.getContext()))) ||
      failed(tool.report(
          flags.compile.updateTarget(device->getInfo().target.description))))
    return nullptr;
  return device;
}

static LogicalResult printProfile(Tool &tool, const Flags &flags) {
  std::unique_ptr<Device> device = prepareDevice(tool, flags);
  if (!device)
    return failure();
  const DeviceInfo &info = device->getInfo();
  if (info.runsPTX)
    return tool.report(llvm::createStringError(
        info.name + " compiles PTX itself, so it has no profile"));
  llvm::outs() << llvm::formatv(
      "{0:2}\n", llvm::json::Value(info.target.description.toJSON()));
  return success();
}

static LogicalResult execute(Tool &tool, const LaunchFile &file, Runner &runner,
                             const Report &report) {
  if (report.statistics)
    runner.printStatistics(llvm::outs());
  if (report.compileOnly)
    return success();
  CrashGuard guard;
  if (failed(runner.run(llvm::outs())) ||
      failed(tool.report(createFolder(report.folder))))
    return failure();
  for (size_t index : file.outputs) {
    FailureOr<std::vector<uint8_t>> data = runner.readBuffer(index);
    if (failed(data) ||
        failed(tool.report(report.addOutput(file.buffers[index], *data))))
      return failure();
  }
  if (report.repeats == 0)
    return success();
  FailureOr<double> time = runner.time(report.repeats);
  return failed(time) ? failure() : tool.report(report.addTime(*time));
}

static LogicalResult run(const Flags &flags) {
  if (flags.listDevices) {
    listDevices(llvm::outs());
    return success();
  }
  Tool tool("ptx-run");
  if (failed(tool.report(checkFlags(flags))))
    return failure();
  if (flags.printProfile)
    return printProfile(tool, flags);

  if (failed(tool.openInput(flags.input)))
    return failure();
  llvm::SourceMgr &sources = tool.getSources();
  FailureOr<LaunchFile> file = readLaunchFile(
      *sources.getMemoryBuffer(sources.getMainFileID()), tool.getContext());
  if (failed(file))
    return failure();
  Report report(flags);
  CompileOptions options = flags.compile.getOptions();
  std::unique_ptr<Device> device = prepareDevice(tool, flags);
  if (!device)
    return failure();
  Runner runner(*file, *device, options);
  if (failed(runner.load()))
    return failure();
  return execute(tool, *file, runner, report);
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  Flags flags;
  parseCommandLine(argc, argv, "Compiles PTX for a device and runs it there");
  return failed(run(flags)) ? EXIT_FAILURE : EXIT_SUCCESS;
}
