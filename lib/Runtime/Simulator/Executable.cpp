//===- Executable.cpp - A code object, ready to be simulated --------------===//

#include "Executable.h"

#include "Rewrite.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace mlir::ptx;
using namespace mlir::ptx::sim;

/// Room for the services, the C library and the handling of a signal.
static constexpr size_t kServiceStackBytes = size_t{64} * 1024;
/// Room for recursion.
static constexpr size_t kCallStackBytes = size_t{512} * 1024;

/// Unoptimised code gives each value at most a few slots of its own.
static size_t estimateFrameBytes(const Function &function) {
  size_t bytes = kServiceStackBytes;
  for (const Instruction &instruction : instructions(function))
    if (Type *type = instruction.getType(); type->isSized())
      bytes += 16 + 2 * function.getDataLayout().getTypeAllocSize(type);
  return bytes;
}

/// Removes what only steers the back end: regions, and values that are hidden.
static void removeBackEndHints(Function &function) {
  for (Instruction &instruction :
       make_early_inc_range(instructions(function))) {
    auto *call = dyn_cast<CallInst>(&instruction);
    if (!call)
      continue;
    auto *code = dyn_cast<InlineAsm>(call->getCalledOperand());
    if (code && code->getAsmString().empty() && call->arg_size() == 1)
      call->replaceAllUsesWith(call->getArgOperand(0));
    else if (call->getIntrinsicID() != Intrinsic::amdgcn_sched_barrier)
      continue;
    call->eraseFromParent();
  }
}

static Error rewriteForHost(Module &module, Symbols &symbols,
                            GlobalMemory &memory) {
  StripDebugInfo(module);
  for (Function &function : module)
    removeBackEndHints(function);
  if (Error error = rewriteSymbols(module, symbols, memory))
    return error;
  uint32_t nextPoint = 0;
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    if (Error error = rewriteCalls(function, markPoints(function, nextPoint)))
      return error;
    if (Error error = rewriteMemory(function))
      return error;
  }
  std::string message;
  raw_string_ostream os(message);
  if (verifyModule(module, &os))
    return createStringError("the simulator made invalid IR: " + message);
  return Error::success();
}

Error Executable::resolveSymbols() {
  for (Kernel &kernel : make_second_range(symbols.kernels)) {
    Expected<void *> address = code.lookup(kernel.hostName);
    if (!address)
      return address.takeError();
    kernel.code = reinterpret_cast<void (*)()>(*address);
  }
  for (Callee &callee : symbols.callees)
    if (Error error = code.lookup(callee.hostName).moveInto(callee.code))
      return error;
  return Error::success();
}

Expected<Executable> Executable::load(StringRef codeObject, StringRef bitcode,
                                      GlobalMemory &memory) {
  Executable executable;
  Expected<StringMap<KernelMetadata>> metadata = readKernelMetadata(codeObject);
  if (!metadata)
    return metadata.takeError();
  for (const auto &[name, kernel] : *metadata)
    executable.symbols.kernels[name].metadata = kernel;

  LLVMContext context;
  Expected<std::unique_ptr<Module>> module =
      parseBitcodeFile(MemoryBufferRef(bitcode, "bitcode"), context);
  if (!module)
    return module.takeError();
  if (Error error = rewriteForHost(**module, executable.symbols, memory))
    return error;
  for (const Function &function : **module)
    executable.maxFrameBytes =
        std::max(executable.maxFrameBytes, estimateFrameBytes(function));

  if (Error error = HostCode::compile(**module).moveInto(executable.code))
    return error;
  if (Error error = executable.resolveSymbols())
    return error;
  return executable;
}

void *Executable::findFunction(uint64_t address, uint64_t type) const {
  uint64_t index = (address - kCodeAperture) / kFunctionSpacing;
  if (address % kFunctionSpacing != 0 || index >= symbols.callees.size())
    return nullptr;
  const Callee &callee = symbols.callees[index];
  return callee.type == type ? callee.code : nullptr;
}

Expected<std::unique_ptr<Fiber>> Executable::takeFiber() {
  if (idleFibers.empty())
    return Fiber::create(kCallStackBytes + 4 * maxFrameBytes);
  std::unique_ptr<Fiber> fiber = std::move(idleFibers.back());
  idleFibers.pop_back();
  return fiber;
}

void Executable::returnFiber(std::unique_ptr<Fiber> fiber) {
  idleFibers.push_back(std::move(fiber));
}
