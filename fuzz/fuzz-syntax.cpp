//===- fuzz-syntax.cpp - Fuzzes the import and export of PTX --------------===//
//
// Any text imports or gets a located error. What imports survives MLIR's text
// and bytecode, and exports to PTX that imports to the same instructions.
//
//===----------------------------------------------------------------------===//

#include "Harness.h"
#include "Mutators.h"
#include "PTX/Dialect/PTX/IR/Instruction.h"
#include "PTX/Syntax/Export.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::ptx;
using namespace mlir::ptx::fuzz;

using Instructions = std::vector<std::pair<OperationName, DictionaryAttr>>;

/// Leaves out moves, which the export adds and drops.
static Instructions listInstructions(ModuleOp module) {
  Instructions instructions;
  module.walk([&](InstructionOpInterface op) {
    if (op->getName().getStringRef() != "ptx.mov")
      instructions.emplace_back(op->getName(), op->getAttrDictionary());
  });
  return instructions;
}

static bool isSubsequence(const Instructions &part, const Instructions &whole) {
  auto next = part.begin();
  for (const auto &instruction : whole)
    if (next != part.end() && *next == instruction)
      ++next;
  return next == part.end();
}

static std::string exportText(ModuleOp module, const Trial &trial) {
  std::string text;
  llvm::raw_string_ostream os(text);
  LogicalResult result = exportPTX(module, os);
  require(succeeded(result), "the export fails: " + trial.getErrors());
  require(llvm::isASCII(text), "the export is not ASCII");
  return text;
}

static OwningOpRef<ModuleOp> readBack(ModuleOp module, bool asBytecode) {
  std::string stored;
  llvm::raw_string_ostream os(stored);
  if (!asBytecode)
    module.print(os, OpPrintingFlags().assumeVerified());
  else if (failed(writeBytecodeToFile(module, os)))
    return nullptr;
  return parseSourceString<ModuleOp>(stored, module.getContext());
}

std::string fuzz::mutate(StringRef text, StringRef donor, Random &random) {
  return mutateTokens(text, donor, random);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Trial trial;
  OwningOpRef<ModuleOp> module =
      trial.importText(llvm::toStringRef({data, size}));
  trial.requireErrorsMatch(success(static_cast<bool>(module)));
  trial.requireLocatedErrors();
  trial.requireNoInternalError();
  if (!module)
    return 0;

  // One form for each input halves the time.
  OwningOpRef<ModuleOp> stored = readBack(*module, /*asBytecode=*/size % 2);
  require(static_cast<bool>(stored),
          "the stored module cannot be read: " + trial.getErrors());
  require(listInstructions(*stored) == listInstructions(*module),
          "the stored module has other instructions");

  std::string exported = exportText(*module, trial);
  OwningOpRef<ModuleOp> again = trial.importText(exported);
  require(static_cast<bool>(again),
          "the export does not import: " + trial.getErrors());
  // It drops what cannot run, and spells out what operands leave implicit.
  IRRewriter rewriter(trial.getContext());
  (void)eraseUnreachableBlocks(rewriter, module->getBodyRegion());
  require(isSubsequence(listInstructions(*module), listInstructions(*again)),
          "the export has lost an instruction");
  return 0;
}
