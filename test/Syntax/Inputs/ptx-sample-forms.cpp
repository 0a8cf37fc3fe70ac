//===- ptx-sample-forms.cpp - Writes every form in PTX --------------------===//
//
// Writes modules that between them use every form of every instruction, with
// each of its modifiers and with and without its optional operands. The
// directory gets one module for each target, named after it.
//
//===----------------------------------------------------------------------===//

#include "PTX/Dialect/PTX/IR/Mnemonic.h"
#include "PTX/Dialect/PTX/IR/PTXDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

using namespace mlir;
using namespace mlir::ptx;

namespace {
struct SampleModule {
  StringRef target;
  unsigned version;
  std::string functions = {};
};

/// A form with its slots filled in one way.
struct Sample {
  /// The higher `variant`, the later the choices; 0 omits what it can.
  Sample(const InstructionSyntax &syntax, const Form &form, unsigned variant);

  bool isAllowedIn(const SampleModule &module) const;
  std::string spellOperand(const OperandSyntax &operand);
  std::string spellStatement();

  FormInstance instance;
  bool isMinimal;
  std::string mnemonic;
  SmallVector<Requirement> requirements;
  unsigned numRegisters = 0;
};
} // namespace

Sample::Sample(const InstructionSyntax &syntax, const Form &form,
               unsigned variant)
    : instance{&syntax, &form, Modifiers(syntax.getArguments().size())},
      isMinimal(variant == 0), mnemonic(form.opcode),
      requirements{form.requirement} {
  for (const ModifierSlot &slot : form.slots) {
    if (isMinimal && slot.presence == ModifierSlot::Optional && slot.field)
      continue;
    const ModifierSlot::Choice &choice =
        slot.choices[variant % slot.choices.size()];
    if (slot.field)
      instance.modifiers[*slot.field] = choice.value;
    if (slot.presence != ModifierSlot::Implied)
      mnemonic += "." + choice.word.str();
    requirements.push_back(choice.requirement);
  }
}

bool Sample::isAllowedIn(const SampleModule &module) const {
  // These convert 32-bit generic addresses, which the modules do not have.
  if (instance.form->opcode == "cvta" && StringRef(mnemonic).ends_with(".u32"))
    return false;
  Platform platform{module.version};
  platform.setTarget(module.target);
  return llvm::all_of(requirements, [&](const Requirement &requirement) {
    return requirement.describeUnmet(platform).empty();
  });
}

std::string Sample::spellOperand(const OperandSyntax &operand) {
  if (operand.isImmediate)
    return operand.allowedValues.empty()
               ? "1"
               : operand.allowedValues.split('|').first.split("..").first.str();
  if (operand.fixedSpace == "handle")
    return operand.name == "sampler" ? "" : "b64_0";
  if (operand.isAddress)
    return operand.fixedSpace == "tensor" ? "b32_0" : "b64_0";
  if (operand.isResult && instance.form->opcode == "mbarrier" &&
      StringRef(mnemonic).contains("shared::cluster"))
    return "_";

  auto getRegister = [&] {
    return llvm::formatv("b{0}_{1}", getBitWidth(instance.getDataType(operand)),
                         ++numRegisters)
        .str();
  };
  if (unsigned length = instance.getLength(operand)) {
    SmallVector<std::string> elements(length);
    std::generate(elements.begin(), elements.end(), getRegister);
    return "{" + llvm::join(elements, ", ") + "}";
  }
  if (!operand.selectField || (isMinimal && operand.isSelectorOptional))
    return getRegister();
  if (operand.selector == OperandSyntax::Selector::Part)
    return getRegister() + ".b1";
  return getRegister() + (operand.numLanes == 2 ? ".h10" : ".b3210");
}

std::string Sample::spellStatement() {
  std::string text;
  for (const OperandSyntax &operand : instance.form->operands) {
    if (!instance.has(operand) || (isMinimal && operand.isOptional) ||
        operand.position == OperandPosition::Carry)
      continue;
    if (std::string spelled = spellOperand(operand); !spelled.empty())
      appendOperand(text, operand.position, spelled);
  }
  return mnemonic + " " + text;
}

/// ptxas checks an unused function, but spends no time on compiling it.
static void addFunction(SampleModule &module, Sample &sample) {
  llvm::raw_string_ostream os(module.functions);
  os << ".func f" << module.functions.size() << "() {\n.reg .pred b1_<400>;";
  for (unsigned width = 8; width <= (module.version < 83 ? 64 : 128);
       width *= 2)
    os << llvm::formatv(" .reg .b{0} b{0}_<400>;", width);
  os << '\n' << sample.spellStatement() << ";\n}\n";
}

/// Returns false if no module can have the form.
static bool addSamples(MutableArrayRef<SampleModule> modules,
                       const InstructionSyntax &syntax, const Form &form) {
  size_t numChoices = 1;
  for (const ModifierSlot &slot : form.slots)
    numChoices = std::max(numChoices, slot.choices.size());
  bool isCovered = false;
  for (unsigned variant = 0; variant <= numChoices; ++variant) {
    Sample sample(syntax, form, variant);
    auto *module =
        llvm::find_if(modules, [&](auto &m) { return sample.isAllowedIn(m); });
    if (module == modules.end())
      continue;
    addFunction(*module, sample);
    isCovered = true;
  }
  return isCovered;
}

int main(int argc, char **argv) {
  if (argc != 2) {
    llvm::errs() << "usage: ptx-sample-forms DIRECTORY\n";
    return 1;
  }
  SampleModule modules[] = {{"sm_90a", 90},  {"sm_100a", 90}, {"sm_103a", 90},
                            {"sm_120a", 90}, {"sm_72", 64},   {"sm_70", 61},
                            {"sm_13", 13}};
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<PTXDialect>();
  for (const InstructionSyntax *syntax : getAllInstructions(&context)) {
    for (const Form &form : syntax->getForms()) {
      if (!addSamples(modules, *syntax, form)) {
        llvm::errs() << "no sample of a form of " << syntax->getOpName()
                     << '\n';
        return 1;
      }
    }
  }

  for (const SampleModule &module : modules) {
    std::error_code error;
    llvm::raw_fd_ostream os(
        (Twine(argv[1]) + "/" + module.target + ".ptx").str(), error);
    if (error) {
      llvm::errs() << argv[1] << ": " << error.message() << '\n';
      return 1;
    }
    os << llvm::formatv(".version {0}.{1}\n.target {2}\n{3}{4}",
                        module.version / 10, module.version % 10, module.target,
                        module.version < 23 ? "" : ".address_size 64\n",
                        module.functions);
  }
}
