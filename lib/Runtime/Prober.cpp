//===- Prober.cpp - Runs a probe, or recalls its result -------------------===//

#include "Prober.h"

#include "Diagnose.h"
#include "PTX/Syntax/Import.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::ptx;

static std::string getDigest(StringRef data) {
  return llvm::utohexstr(llvm::xxh3_64bits(data), /*LowerCase=*/true,
                         /*Width=*/16);
}

namespace {
/// A file that holds a result after its digest. The cache only saves time, so
/// an entry that is damaged or cannot be written is ignored.
class CacheEntry {
public:
  explicit CacheEntry(StringRef key) {
    if (llvm::sys::path::cache_directory(path))
      llvm::sys::path::append(path, "mlir-ptx", "probes", getDigest(key));
  }

  bool read(MutableArrayRef<uint8_t> result) const {
    auto file = llvm::MemoryBuffer::getFile(path);
    if (!file)
      return false;
    auto [digest, data] = (*file)->getBuffer().split('\n');
    if (data.size() != result.size() || digest != getDigest(data))
      return false;
    llvm::copy(data.bytes(), result.begin());
    return true;
  }

  void write(StringRef data) const {
    if (path.empty() ||
        llvm::sys::fs::create_directories(llvm::sys::path::parent_path(path)))
      return;
    llvm::consumeError(llvm::writeToOutput(path, [&](raw_ostream &os) {
      os << getDigest(data) << "\n" << data;
      return llvm::Error::success();
    }));
  }

private:
  SmallString<128> path;
};
} // namespace

static FailureOr<CompiledModule> compileProbe(MLIRContext *context,
                                              const Target &target,
                                              StringRef ptx,
                                              const Dim3 &block) {
  llvm::SourceMgr source;
  source.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(ptx, "<probe>"), SMLoc());
  OwningOpRef<ModuleOp> module = importPTX(source, context);
  if (!module)
    return failure();
  CompileOptions options;
  options.target = target;
  options.blockSize = block;
  options.dynamicShared = 0;
  return compile(*module, options);
}

static llvm::Error execute(Device &device, const CompiledModule &compiled,
                           const Dim3 &block, MutableArrayRef<uint8_t> data) {
  const KernelABI &kernel = compiled.abi.kernels.front();
  if (!kernel.hiddenArguments.empty())
    return llvm::createStringError("a probe cannot have hidden arguments");
  llvm::Expected<std::unique_ptr<Program>> program = device.load(compiled);
  if (!program)
    return program.takeError();
  llvm::Expected<DeviceAddress> buffer = device.allocate(data.size());
  if (!buffer)
    return buffer.takeError();

  Dispatch dispatch;
  dispatch.program = program->get();
  dispatch.kernel = &kernel;
  dispatch.block = block;
  dispatch.arguments.resize(kernel.argumentBytes);
  llvm::support::endian::write64le(dispatch.arguments.data(), *buffer);
  if (llvm::Error error = device.write(*buffer, data))
    return error;
  if (llvm::Error error = device.run(dispatch))
    return error;
  return device.read(*buffer, data);
}

LogicalResult ptx::runProbe(Device &device, MLIRContext *context,
                            const Target &target, StringRef ptx,
                            MutableArrayRef<uint32_t> words, uint32_t threads) {
  Dim3 block = {threads, 1, 1};
  FailureOr<CompiledModule> compiled =
      compileProbe(context, target, ptx, block);
  if (failed(compiled))
    return failure();

  MutableArrayRef<uint8_t> data(reinterpret_cast<uint8_t *>(words.data()),
                                words.size() * sizeof(uint32_t));
  const DeviceInfo &info = device.getInfo();
  CacheEntry entry(llvm::join_items('\n', info.name, info.driver,
                                    compiled->binary, llvm::toStringRef(data)));
  if (entry.read(data))
    return success();
  if (failed(diagnose(UnknownLoc::get(context),
                      execute(device, *compiled, block, data))))
    return failure();
  entry.write(llvm::toStringRef(data));
  return success();
}
