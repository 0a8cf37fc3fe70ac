//===- InstructionSyntax.cpp - The forms of an instruction ----------------===//

#include "PTX/Dialect/PTX/IR/InstructionSyntax.h"

#include "FormParser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::ptx;

std::optional<unsigned> Field::getValueOf(StringRef word) const {
  // In one sweep, since every form asks this for each word of each slot.
  unsigned value = 0;
  size_t start = 0;
  for (size_t end = 0; end <= words.size(); ++end) {
    if (end < words.size() && words[end] != '|')
      continue;
    if (words.slice(start, end) == word)
      return value;
    ++value;
    start = end + 1;
  }
  return std::nullopt;
}

StringRef Field::getWord(unsigned value) const {
  StringRef rest = words;
  for (; value; --value)
    rest = rest.split('|').second;
  return rest.split('|').first;
}

bool Platform::setTarget(StringRef name) {
  unsigned number;
  if (!(name.consume_front("sm_") || name.consume_front("compute_")) ||
      name.consumeInteger(10, number) ||
      !(name.empty() || name == "a" || name == "f"))
    return false;
  sm = number;
  suffix = name.empty() ? 0 : name.front();
  return true;
}

/// Whether `platform` has the features of a target such as "90a" or "100f".
static bool provides(const Platform &platform, StringRef target) {
  unsigned sm = 0;
  target.consumeInteger(10, sm);
  if (target == "a")
    return platform.sm == sm && platform.suffix == 'a';
  // sm_101, later named sm_110, is a family of its own.
  auto getFamily = [](unsigned n) { return n == 101 ? 11 : n / 10; };
  return platform.suffix && getFamily(platform.sm) == getFamily(sm) &&
         platform.sm >= sm;
}

std::string Requirement::describeUnmet(const Platform &platform) const {
  auto spell = [](unsigned v) {
    return llvm::formatv("{0}.{1}", v / 10, v % 10).str();
  };
  if (platform.version < version)
    return "needs .version " + spell(version) + " or later, but the file has " +
           spell(platform.version);
  if (platform.sm < sm)
    return llvm::formatv(
        "needs .target sm_{0} or later, but the file has sm_{1}", sm,
        platform.sm);
  if (!targets.empty() &&
      llvm::none_of(llvm::split(targets, '|'), [&](StringRef target) {
        return provides(platform, target);
      }))
    return "needs .target sm_" +
           llvm::join(llvm::split(targets, '|'), " or sm_");
  if (removedInVersion && platform.version >= removedInVersion &&
      platform.sm >= removedInSm)
    return "was removed in .version " + spell(removedInVersion) +
           (removedInSm
                ? llvm::formatv(" for sm_{0} and later", removedInSm).str()
                : "");
  return {};
}

const ModifierSlot::Choice *ModifierSlot::find(StringRef word) const {
  for (const Choice &choice : choices)
    if (choice.word == word)
      return &choice;
  return nullptr;
}

const ModifierSlot::Choice *ModifierSlot::find(unsigned value) const {
  for (const Choice &choice : choices)
    if (choice.value == value)
      return &choice;
  return nullptr;
}

bool OperandSyntax::allowsImmediate(int64_t value) const {
  if (allowedValues.empty())
    return value >= 0;
  return llvm::any_of(llvm::split(allowedValues, '|'), [&](StringRef range) {
    auto [first, last] = range.split("..");
    int64_t low = 0, high = 0;
    first.getAsInteger(10, low);
    (last.empty() ? first : last).getAsInteger(10, high);
    return low <= value && value <= high;
  });
}

bool OperandSyntax::allowsLanes(ArrayRef<int32_t> lanes) const {
  bool isMask = selector == Selector::Mask;
  unsigned limit = isMask ? numLanes : 2 * numLanes;
  if (llvm::any_of(lanes, [&](unsigned lane) { return lane >= limit; }))
    return false;
  if (!isMask)
    return lanes.size() == numLanes;
  return !lanes.empty() &&
         llvm::adjacent_find(lanes, std::greater_equal()) == lanes.end();
}

bool Form::accepts(const Modifiers &modifiers) const {
  ptrdiff_t numAccepted = 0;
  for (const ModifierSlot &slot : slots) {
    if (!slot.field)
      continue;
    const std::optional<unsigned> &value = modifiers[*slot.field];
    if (value ? !slot.find(*value) : slot.presence != ModifierSlot::Optional)
      return false;
    numAccepted += value.has_value();
  }
  return numAccepted == llvm::count_if(modifiers, [](auto value) {
           return value.has_value();
         });
}

std::optional<unsigned> InstructionSyntax::findArgument(StringRef name) const {
  return findField(arguments, name);
}

SmallVector<StringRef> InstructionSyntax::getOpcodes() const {
  SmallVector<StringRef> opcodes;
  for (const FormText &text : formTexts)
    if (!llvm::is_contained(opcodes, getOpcode(text.syntax)))
      opcodes.push_back(getOpcode(text.syntax));
  return opcodes;
}

ArrayRef<Form> InstructionSyntax::getForms() const {
  std::call_once(formsAreParsed, [this] {
    forms.reserve(formTexts.size());
    for (const FormText &text : formTexts)
      forms.push_back(parseForm(*this, text));
  });
  return forms;
}

bool FormInstance::has(const OperandSyntax &operand) const {
  return !operand.conditionField || modifiers[*operand.conditionField];
}

static DataType doubleWidth(DataType type) {
  if (getBitWidth(type) == 16)
    return isSigned(type) ? DataType::S32 : DataType::U32;
  return isSigned(type) ? DataType::S64 : DataType::U64;
}

DataType FormInstance::getDataType(const OperandSyntax &operand) const {
  if (!operand.typeField)
    return operand.fixedType;
  auto type = static_cast<DataType>(modifiers[*operand.typeField].value_or(0));
  return operand.isDoubleWidth ? doubleWidth(type) : type;
}

/// The word of the modifier that is stored in `name`; empty if it is absent.
static StringRef getWord(const FormInstance &instance, StringRef name) {
  std::optional<unsigned> field = instance.syntax->findArgument(name);
  if (!field)
    return {};
  const std::optional<unsigned> &value = instance.modifiers[*field];
  return value ? instance.syntax->getArguments()[*field].getWord(*value) : "";
}

/// A factor is a number, an extent of the shape, or the number in a modifier.
static unsigned evaluateFactor(const FormInstance &instance, StringRef factor) {
  if (factor == "m" || factor == "n" || factor == "k") {
    auto [m, n, k] = getDimensions(getWord(instance, "shape"));
    return factor == "m" ? m : factor == "n" ? n : k;
  }
  if (!llvm::isDigit(factor.front()))
    factor = getWord(instance, factor).drop_until(llvm::isDigit);
  unsigned number = 0;
  factor.consumeInteger(10, number);
  return number;
}

unsigned FormInstance::getLength(const OperandSyntax &operand) const {
  if (operand.length.empty())
    return 0;
  auto [factors, divisor] = operand.length.drop_front().split('/');
  unsigned length = 1;
  for (StringRef factor : llvm::split(factors, '*'))
    length *= evaluateFactor(*this, factor);
  if (divisor.empty())
    return length;
  return length / std::max(1u, evaluateFactor(*this, divisor));
}

Type FormInstance::getType(MLIRContext *context,
                           const OperandSyntax &operand) const {
  if (unsigned length = getLength(operand))
    return getVectorType(context, getDataType(operand), length);
  return getValueType(context, getDataType(operand));
}

std::optional<StateSpace>
FormInstance::getSpace(const OperandSyntax &operand) const {
  if (!operand.spaceField)
    return symbolizeStateSpace(operand.fixedSpace);
  if (const std::optional<unsigned> &value = modifiers[*operand.spaceField])
    return static_cast<StateSpace>(*value);
  return std::nullopt;
}

std::string FormInstance::getMnemonic() const {
  std::string mnemonic = form->opcode.str();
  auto append = [&](StringRef word) { mnemonic.append(".").append(word); };
  for (const ModifierSlot &slot : form->slots) {
    if (slot.presence == ModifierSlot::Implied)
      continue;
    if (slot.field) {
      if (const std::optional<unsigned> &value = modifiers[*slot.field])
        append(slot.find(*value)->word);
    } else if (slot.presence == ModifierSlot::Required ||
               slot.choices.front().requirement.version == 0) {
      // Some versions demand a word that others only allow.
      append(slot.choices.front().word);
    }
  }
  return mnemonic;
}
