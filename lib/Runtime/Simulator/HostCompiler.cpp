//===- HostCompiler.cpp - LLVM's JIT --------------------------------------===//
//
// The C interface spares us ORC's headers, which take a minute to compile.
//
//===----------------------------------------------------------------------===//

#include "HostCompiler.h"

#include "llvm-c/Core.h"
#include "llvm-c/Target.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Host.h"

#include <mutex>

using namespace llvm;
using namespace mlir::ptx::sim;

static Error takeMessage(char *message) {
  scope_exit dispose([&] { LLVMDisposeMessage(message); });
  return createStringError(Twine("the simulator cannot compile: ") + message);
}

static Expected<LLVMMemoryBufferRef> emitObject(Module &module) {
  std::string triple = sys::getProcessTriple();
  LLVMTargetRef target = nullptr;
  char *message = nullptr;
  if (LLVMGetTargetFromTriple(triple.c_str(), &target, &message))
    return takeMessage(message);

  // Most code runs too briefly to repay any optimisation.
  char *features = LLVMGetHostCPUFeatures();
  LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
      target, triple.c_str(), sys::getHostCPUName().str().c_str(), features,
      LLVMCodeGenLevelNone, LLVMRelocPIC, LLVMCodeModelSmall);
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
  scope_exit dispose([&] {
    LLVMDisposeTargetData(layout);
    LLVMDisposeTargetMachine(machine);
    LLVMDisposeMessage(features);
  });
  module.setTargetTriple(Triple(triple));
  LLVMSetModuleDataLayout(wrap(&module), layout);

  LLVMMemoryBufferRef object = nullptr;
  if (LLVMTargetMachineEmitToMemoryBuffer(machine, wrap(&module),
                                          LLVMObjectFile, &message, &object))
    return takeMessage(message);
  return object;
}

/// Lets compiled code call the routines in `library`, if the host has it.
static void addLibrary(LLVMOrcLLJITRef jit, const char *library) {
  LLVMOrcDefinitionGeneratorRef generator = nullptr;
  if (!errorToBool(unwrap(LLVMOrcCreateDynamicLibrarySearchGeneratorForPath(
          &generator, library, LLVMOrcLLJITGetGlobalPrefix(jit), nullptr,
          nullptr))))
    LLVMOrcJITDylibAddGenerator(LLVMOrcLLJITGetMainJITDylib(jit), generator);
}

Expected<HostCode> HostCode::compile(Module &module) {
  static std::once_flag initialized;
  std::call_once(initialized, [] {
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
  });

  LLVMOrcLLJITRef jit = nullptr;
  if (Error error = unwrap(LLVMOrcCreateLLJIT(&jit, nullptr)))
    return error;
  HostCode code;
  code.jit.reset(jit);
  // For conversions of f16, and division of i128.
  addLibrary(jit, "libgcc_s.so.1");

  Expected<LLVMMemoryBufferRef> object = emitObject(module);
  if (!object)
    return object.takeError();
  if (Error error = unwrap(LLVMOrcLLJITAddObjectFile(
          jit, LLVMOrcLLJITGetMainJITDylib(jit), *object)))
    return error;
  return code;
}

Expected<void *> HostCode::lookup(const std::string &name) const {
  LLVMOrcExecutorAddress address = 0;
  if (Error error =
          unwrap(LLVMOrcLLJITLookup(jit.get(), &address, name.c_str())))
    return error;
  return bit_cast<void *>(address);
}

void HostCode::Dispose::operator()(LLVMOrcLLJITRef jit) const {
  consumeError(unwrap(LLVMOrcDisposeLLJIT(jit)));
}
