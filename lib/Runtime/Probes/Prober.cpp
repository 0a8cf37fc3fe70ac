//===- Prober.cpp - Runs the kernel of a probe ----------------------------===//

#include "Prober.h"

#include "../Diagnose.h"
#include "PTX/Syntax/Import.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::ptx;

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
  // A probe judges the device by its results, and has no status buffer.
  options.target.description.hostChecksSubgroups = true;
  options.target.description.unlimitedLoops = true;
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
  return diagnose(UnknownLoc::get(context),
                  execute(device, *compiled, block, data));
}
