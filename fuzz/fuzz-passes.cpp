//===- fuzz-passes.cpp - Fuzzes the verifiers and the passes --------------===//
//
// An input is PTX or MLIR, after a comment that says what to do with it:
//
//   // vulkan                        compile for a target of ptx-compile
//   // simt-lower-stack{stack-size=8},cse        run a pipeline of ptx-opt
//
// Whatever is still in the ptx dialect then goes through the export.
//
//===----------------------------------------------------------------------===//

#include "Harness.h"
#include "Mutators.h"
#include "PTX/Compiler/Compiler.h"
#include "PTX/Compiler/SPIRVBinary.h"
#include "PTX/Conversion/Pipelines/Registration.h"
#include "PTX/Dialect/PTX/IR/PTXDialect.h"
#include "PTX/Syntax/Export.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::ptx;
using namespace mlir::ptx::fuzz;

/// Tells libFuzzer to keep an input out of the corpus.
static constexpr int kRejected = -1;

/// Whether MLIR text leads into parts of stock MLIR that crash on bad input.
static bool leavesOurCode(StringRef text) {
  return text.contains("spirv.") || text.contains("loc(") ||
         !llvm::all_of(text,
                       [](char c) { return llvm::isPrint(c) || c == '\n'; });
}

static bool isPTX(StringRef text) { return text.starts_with("."); }

static OwningOpRef<ModuleOp> parse(StringRef text, const Trial &trial) {
  if (isPTX(text))
    return trial.importText(text);
  if (leavesOurCode(text))
    return nullptr;
  // The parser needs a final NUL.
  return parseSourceString<ModuleOp>(text.str(), trial.getContext(),
                                     "input.mlir");
}

static LogicalResult compileFor(Target target, ModuleOp module) {
  CompileOptions options;
  options.target = std::move(target);
  options.validate = true;
  return compile(module, options);
}

static LogicalResult runAndWrite(PassManager &pipeline, ModuleOp module) {
  if (failed(pipeline.run(module)))
    return failure();
  for (auto result : module.getOps<spirv::ModuleOp>())
    if (!result.getOps<spirv::EntryPointOp>().empty())
      return serializeSPIRV(result, /*validate=*/true);
  if (module->hasAttr(PTXDialect::versionAttrName))
    return exportPTX(module, llvm::nulls());
  return success();
}

std::string fuzz::mutate(StringRef text, StringRef donor, Random &random) {
  auto [action, body] = text.split('\n');
  auto [donorAction, donorBody] = donor.split('\n');
  if (action != donorAction && random.oneIn(4))
    return (donorAction + "\n" + body).str();
  if (random.oneIn(2) || (isPTX(body) && !random.oneIn(8)))
    return mutateTokens(text, donor, random);

  Trial trial;
  OwningOpRef<ModuleOp> module = parse(body, trial);
  OwningOpRef<ModuleOp> donorModule = parse(donorBody, trial);
  if (!module || !donorModule)
    return "";
  mutateOps(*module, *donorModule, random);
  if (failed(verify(*module)))
    return "";
  std::string result = action.str() + "\n";
  llvm::raw_string_ostream os(result);
  module->print(os, OpPrintingFlags().assumeVerified());
  return result;
}

extern "C" int LLVMFuzzerInitialize(int *, char ***) {
  registerAllPasses();
  registerCanonicalizer();
  registerCSE();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  auto [action, text] = llvm::toStringRef({data, size}).split('\n');
  if (!action.consume_front("// "))
    return kRejected;

  Trial trial;
  std::optional<Target> target = llvm::expectedToOptional(Target::get(action));
  PassManager pipeline(trial.getContext(), ModuleOp::getOperationName(),
                       PassManager::Nesting::Implicit);
  if (!target && failed(parsePassPipeline(action, pipeline, llvm::nulls())))
    return kRejected;

  // Only what is valid is worth mutating further.
  OwningOpRef<ModuleOp> module = parse(text, trial);
  if (!module)
    return kRejected;

  trial.requireErrorsMatch(target ? compileFor(*target, *module)
                                  : runAndWrite(pipeline, *module));
  // These are the whole pipelines.
  if (isPTX(text) && (target || (action.starts_with("convert-ptx-to-") &&
                                 !action.starts_with("convert-ptx-to-core")))) {
    trial.requireLocatedErrors();
    trial.requireNoInternalError();
  }
  return 0;
}
