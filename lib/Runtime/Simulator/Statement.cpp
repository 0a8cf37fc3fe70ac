//===- Statement.cpp - An instruction as LLVM prints it -------------------===//

#include "Statement.h"

#include "Memory.h"
#include "llvm-c/Disassembler.h"
#include "llvm-c/Target.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <mutex>

using namespace mlir;
using namespace mlir::ptx::sim;
using Kind = Operand::Kind;

static void *createDisassembler(const Architecture &chip, unsigned waveSize) {
  static std::once_flag once;
  std::call_once(once, [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUDisassembler();
  });
  std::string features = "+wavefrontsize" + std::to_string(waveSize);
  if (chip.hasHalfRegisters())
    features += ",+real-true16";
  return LLVMCreateDisasmCPUFeatures("amdgcn-amd-amdhsa", chip.chip.c_str(),
                                     features.c_str(), /*DisInfo=*/nullptr,
                                     /*TagType=*/0, /*GetOpInfo=*/nullptr,
                                     /*SymbolLookUp=*/nullptr);
}

Disassembler::Disassembler(const Architecture &chip, unsigned waveSize)
    : context(createDisassembler(chip, waveSize), LLVMDisasmDispose) {}

size_t Disassembler::print(ArrayRef<uint8_t> code, std::string &text) const {
  std::array<char, 256> buffer = {};
  size_t size = LLVMDisasmInstruction(
      context.get(), const_cast<uint8_t *>(code.data()), code.size(), /*PC=*/0,
      buffer.data(), buffer.size());
  text = StringRef(buffer.data()).trim();
  return size;
}

static std::optional<Operand> parseNamedOperand(StringRef text) {
  constexpr uint64_t kLastOffset = ~kApertureMask;
  return llvm::StringSwitch<std::optional<Operand>>(text)
      .Cases({"off", "null"}, Operand())
      .Case("src_scc", Operand{Kind::Condition})
      .Case("m0", Operand::getScalar(kM0, 1))
      .Case("vcc", Operand::getScalar(kVCC, 2))
      .Case("vcc_lo", Operand::getScalar(kVCC, 1))
      .Case("vcc_hi", Operand::getScalar(kVCC + 1, 1))
      .Case("exec", Operand::getScalar(kExec, 2))
      .Case("exec_lo", Operand::getScalar(kExec, 1))
      .Case("exec_hi", Operand::getScalar(kExec + 1, 1))
      .Case("flat_scratch", Operand::getScalar(kFlatScratch, 2))
      .Case("flat_scratch_lo", Operand::getScalar(kFlatScratch, 1))
      .Case("flat_scratch_hi", Operand::getScalar(kFlatScratch + 1, 1))
      .Case("src_shared_base", Operand::getConstant(kSharedAperture))
      .Case("src_shared_limit",
            Operand::getConstant(kSharedAperture + kLastOffset))
      .Case("src_private_base", Operand::getConstant(kPrivateAperture))
      .Case("src_private_limit",
            Operand::getConstant(kPrivateAperture + kLastOffset))
      .Default(std::nullopt);
}

/// register ::= ('v' | 'a' | 's' | 'ttmp') (n | '[' n ':' n ']') ('.l' | '.h')?
static std::optional<Operand> parseRegister(StringRef text) {
  Operand operand;
  if (text.consume_front("ttmp"))
    operand = Operand::getScalar(kTrapTemporaries, 1);
  else if (text.consume_front("s"))
    operand.kind = Kind::Scalar;
  else if (text.consume_front("v"))
    operand.kind = Kind::Vector;
  else if (text.consume_front("a"))
    operand.kind = Kind::Accumulator;
  else
    return std::nullopt;

  if (text.consume_back(".l"))
    operand.selectField(0, 16);
  else if (text.consume_back(".h"))
    operand.selectField(16, 16);
  auto [firstText, lastText] = text.trim("[]").split(':');
  unsigned first = 0;
  if (firstText.getAsInteger(10, first))
    return std::nullopt;
  unsigned last = first;
  if (!lastText.empty() && lastText.getAsInteger(10, last))
    return std::nullopt;
  operand.index += first;
  operand.words = last - first + 1;
  return operand;
}

static std::optional<Operand> parseNumber(StringRef text) {
  if (int64_t integer = 0; !text.getAsInteger(0, integer))
    return Operand{text.starts_with("0x") ? Kind::Literal : Kind::Constant, 1,
                   0, static_cast<uint64_t>(integer)};
  double real = 0;
  if (!text.contains('.') || text.getAsDouble(real))
    return std::nullopt;
  return Operand{Kind::InlineFloat, 1, 0, llvm::bit_cast<uint64_t>(real)};
}

static std::optional<Operand> parseOperand(StringRef text) {
  if (std::optional<Operand> number = parseNumber(text))
    return number;
  auto unwrap = [&](StringRef open, StringRef close) {
    return text.consume_front(open) && text.consume_back(close);
  };
  bool negates = text.consume_front("-") || unwrap("neg(", ")");
  bool takesAbsolute = unwrap("|", "|");
  bool extendsSign = unwrap("sext(", ")");
  (void)unwrap("lit(", ")");

  std::optional<Operand> operand = parseNamedOperand(text);
  if (!operand)
    operand = parseRegister(text);
  if (!operand)
    operand = parseNumber(text);
  if (operand) {
    operand->negates = negates;
    operand->takesAbsolute = takesAbsolute;
    operand->extendsSign = extendsSign;
  }
  return operand;
}

/// Takes the text up to a space or a comma that is outside all brackets.
static StringRef takeWord(StringRef &text) {
  int depth = 0;
  StringRef word = text.take_until([&](char character) {
    depth += (character == '(' || character == '[') -
             (character == ')' || character == ']');
    return depth == 0 && (character == ' ' || character == ',');
  });
  text = text.drop_front(word.size()).ltrim(", ");
  return word;
}

Statement::Statement(StringRef text, uint32_t firstWord,
                     const Architecture &chip)
    : firstWord(firstWord), chip(chip) {
  std::tie(text, pairedText) = text.split(" :: ");
  name = takeWord(text);
  for (StringRef encoding : {"_dpp", "_sdwa", "_e32", "_e64"})
    name.consume_back(encoding);

  while (!text.empty()) {
    StringRef word = takeWord(text);
    if (std::optional<Operand> operand = parseOperand(word)) {
      operands.push_back(*operand);
      continue;
    }
    size_t end = word.find_first_of(":(");
    modifiers.emplace_back(word.take_front(end),
                           word.substr(end).trim(":()[]"));
  }
}

Operand Statement::getOperand(size_t position) const {
  return position < operands.size() ? operands[position] : Operand();
}

Operand Statement::readOperand(size_t position) {
  return reads.emplace_back(getOperand(position));
}

std::optional<StringRef> Statement::take(StringRef modifier) {
  auto *found = llvm::find_if(
      modifiers, [&](const auto &entry) { return entry.first == modifier; });
  if (found == modifiers.end())
    return std::nullopt;
  StringRef value = found->second;
  modifiers.erase(found);
  return value;
}

std::optional<int64_t> Statement::takeNumber(StringRef modifier) {
  std::optional<StringRef> value = take(modifier);
  int64_t number = 0;
  if (value && !value->getAsInteger(0, number))
    return number;
  if (value)
    modifiers.emplace_back(modifier, *value);
  return std::nullopt;
}

SmallVector<unsigned, 8> Statement::takeList(StringRef modifier) {
  SmallVector<unsigned, 8> list;
  // Every element is one digit.
  for (char character : take(modifier).value_or(""))
    if (llvm::isDigit(character))
      list.push_back(character - '0');
  return list;
}
