//===- Report.cpp - The results, printed or written -----------------------===//

#include "Report.h"

#include "PTX/Runtime/NumPy.h"
#include "PTX/Support/WriteFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::ptx;

static llvm::Error writeFiles(const Report &report, const LaunchFile &file,
                              const Results &results) {
  const std::string &folder = report.folder;
  if (std::error_code error = llvm::sys::fs::create_directories(folder))
    return llvm::createStringError("cannot create '" + folder +
                                   "': " + error.message());
  for (auto [position, index] : llvm::enumerate(file.outputs)) {
    const DataSpec &buffer = file.buffers[index];
    ArrayRef<uint8_t> data = results.outputs[position];
    if (llvm::Error error = writeFile(
            folder + "/" + buffer.name + (report.asNumPy ? ".npy" : ".bin"),
            [&](raw_ostream &os) {
              if (report.asNumPy)
                os << getNumPyHeader(*buffer.type, data.size(), buffer.shape);
              os << llvm::toStringRef(data);
            }))
      return error;
  }
  if (!results.medianMicroseconds)
    return llvm::Error::success();
  return writeFile(folder + "/timing.json", [&](raw_ostream &os) {
    os << llvm::formatv("{{\"median_us\": {0:f3}}\n",
                        *results.medianMicroseconds);
  });
}

static void printTime(const Twine &label, StringRef unit,
                      std::optional<double> time,
                      std::optional<double> reference) {
  if (!time)
    return;
  llvm::outs() << label << llvm::formatv(": {0:f3} {1}", *time, unit);
  if (reference)
    llvm::outs() << llvm::formatv(" against {0:f3} {1}", *reference, unit);
  if (reference > 0.0)
    llvm::outs() << llvm::formatv(", a ratio of {0:f2}", *time / *reference);
  llvm::outs() << "\n";
}

llvm::Error Report::give(const LaunchFile &file, const Results &results,
                         const std::optional<Results> &reference) const {
  if (!folder.empty())
    if (llvm::Error error = writeFiles(*this, file, results))
      return error;

  bool differs = false;
  for (auto [position, data] : llvm::enumerate(results.outputs)) {
    const DataSpec &buffer = file.buffers[file.outputs[position]];
    const ElementType &shown = type ? *type : *buffer.type;
    if (printsEveryElement || (folder.empty() && !reference))
      printBuffer(llvm::outs(), buffer.name, data, shown, printsEveryElement);
    if (reference)
      differs |= failed(compareBuffers(llvm::outs(), buffer.name, data,
                                       reference->outputs[position], shown,
                                       tolerance));
  }

  if (folder.empty() || reference)
    printTime("median of " + Twine(repeats) + " passes", "us",
              results.medianMicroseconds,
              reference ? reference->medianMicroseconds : std::nullopt);
  printTime("first launch", "ms", results.firstLaunchMilliseconds,
            reference ? reference->firstLaunchMilliseconds : std::nullopt);
  if (!differs)
    return llvm::Error::success();
  llvm::outs().flush();
  return llvm::createStringError(
      "the results differ; where PTX allows that, give the buffers a float "
      "type and set --rtol or --atol");
}
