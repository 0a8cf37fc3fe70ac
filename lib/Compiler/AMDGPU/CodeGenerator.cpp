//===- CodeGenerator.cpp - LLVM's optimiser and AMDGPU back end -----------===//

#include "CodeGenerator.h"

#include "llvm-c/Target.h"
#include "llvm-c/Transforms/PassBuilder.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace mlir::ptx::amdgpu;

char FunctionError::ID;

static const Target &getTarget(const Triple &triple) {
  static const Target *target = [&] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmPrinter();
    std::string message;
    return TargetRegistry::lookupTarget(triple, message);
  }();
  return *target;
}

CodeGenerator::CodeGenerator(StringRef chip) {
  Triple triple("amdgcn-amd-amdhsa");
  TargetOptions options;
  options.MCOptions.AsmVerbose = true;
  machine.reset(getTarget(triple).createTargetMachine(
      triple, chip, /*Features=*/"", options, Reloc::PIC_, std::nullopt,
      CodeGenOptLevel::Aggressive));
}

CodeGenerator::~CodeGenerator() = default;

/// LLVM 22's instruction selection crashes when it takes a mask on a vector of
/// words for the sign modifier of one element. This masks the element instead.
static void scalarizeMasks(Function &function) {
  SmallVector<ExtractElementInst *> pending;
  for (Instruction &instruction : instructions(function))
    if (auto *extract = dyn_cast<ExtractElementInst>(&instruction))
      pending.push_back(extract);

  while (!pending.empty()) {
    ExtractElementInst *extract = pending.pop_back_val();
    auto *mask = dyn_cast<BinaryOperator>(extract->getVectorOperand());
    if (!mask || !mask->isBitwiseLogicOp() ||
        !isa<Constant>(mask->getOperand(1)) ||
        !extract->getType()->isIntegerTy(32))
      continue;
    auto takeElement = [&](unsigned operand) {
      return ExtractElementInst::Create(mask->getOperand(operand),
                                        extract->getIndexOperand(), "",
                                        extract->getIterator());
    };
    pending.push_back(takeElement(0));
    extract->replaceAllUsesWith(
        BinaryOperator::Create(mask->getOpcode(), pending.back(),
                               takeElement(1), "", extract->getIterator()));
    extract->eraseFromParent();
  }
}

Error CodeGenerator::optimize(Module &module) {
  // The C interface spares us PassBuilder.h, which takes a minute to compile.
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetSLPVectorization(options, true);
  LLVMErrorRef error = LLVMRunPasses(
      wrap(&module), "default<O3>",
      reinterpret_cast<LLVMTargetMachineRef>(machine.get()), options);
  LLVMDisposePassBuilderOptions(options);
  for (Function &function : module)
    scalarizeMasks(function);
  return unwrap(error);
}

namespace {
/// Keeps the first error. Without a handler, LLVM would exit.
struct ErrorRecorder : DiagnosticHandler {
  explicit ErrorRecorder(std::optional<FunctionError> &first) : first(first) {}

  bool handleDiagnostics(const DiagnosticInfo &info) override {
    if (info.getSeverity() != DS_Error || first)
      return true;
    if (const auto *unsupported = dyn_cast<DiagnosticInfoUnsupported>(&info)) {
      first.emplace(unsupported->getFunction().getName().str(),
                    unsupported->getMessage().str());
      return true;
    }
    const auto *limit = dyn_cast<DiagnosticInfoResourceLimit>(&info);
    if (limit) {
      // LLVM's "local" is PTX's "shared".
      StringRef resource = limit->getResourceName();
      first.emplace(limit->getFunction().getName().str(),
                    ((resource == "local memory" ? "shared memory" : resource) +
                     " (" + Twine(limit->getResourceSize()) +
                     ") exceeds the chip's limit (" +
                     Twine(limit->getResourceLimit()) + ")")
                        .str());
      return true;
    }
    raw_string_ostream os(first.emplace("", "").text);
    DiagnosticPrinterRawOStream printer(os);
    info.print(printer);
    return true;
  }

  std::optional<FunctionError> &first;
};
} // namespace

Expected<std::string> CodeGenerator::emit(Module &module,
                                          CodeGenFileType type) {
  SmallString<0> output;
  raw_svector_ostream os(output);
  legacy::PassManager passes;
  if (machine->addPassesToEmitFile(passes, os, nullptr, type))
    return createStringError("the AMDGPU back end cannot write such a file");

  std::optional<FunctionError> error;
  LLVMContext &context = module.getContext();
  context.setDiagnosticHandler(std::make_unique<ErrorRecorder>(error));
  passes.run(module);
  context.setDiagnosticHandler(std::make_unique<DiagnosticHandler>());
  if (error)
    return make_error<FunctionError>(*error);
  return std::string(output);
}
