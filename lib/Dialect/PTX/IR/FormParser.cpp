//===- FormParser.cpp - Reads the notation of forms -----------------------===//
//
// docs/internals/add-an-instruction.md explains the notation. The text comes
// from the TableGen records, never from a user.
//
//===----------------------------------------------------------------------===//

#include "FormParser.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ErrorHandling.h"

using namespace mlir;
using namespace mlir::ptx;

std::optional<unsigned> ptx::findField(ArrayRef<Field> fields, StringRef name) {
  for (auto [index, field] : llvm::enumerate(fields))
    if (field.name == name)
      return index;
  return std::nullopt;
}

StringRef ptx::getOpcode(StringRef formText) {
  return formText.take_while(llvm::isAlnum);
}

/// The word that an enum has for `word`, which may be a synonym.
static StringRef getCanonicalWord(StringRef word) {
  return llvm::StringSwitch<StringRef>(word)
      .Case("shared::cta", "shared")
      .Case("param::entry", "param")
      .Case("param::func", "param")
      .Case("gl", "gpu")
      .Default(word);
}

namespace {
class FormParser {
public:
  FormParser(const InstructionSyntax &syntax, StringRef text)
      : syntax(syntax), text(text), rest(text) {}

  Form parse();

private:
  ModifierSlot parseSlot();
  void bindToField(ModifierSlot &slot) const;
  OperandSyntax parseOperand(OperandPosition position);
  void parsePrefixes(OperandSyntax &operand);
  void parseName(OperandSyntax &operand);
  void parseAddressSpace(OperandSyntax &operand);
  void parseType(OperandSyntax &operand);
  void parseSelector(OperandSyntax &operand);

  StringRef consumeUntil(StringRef stops) {
    StringRef taken = rest.take_front(rest.find_first_of(stops));
    rest = rest.drop_front(taken.size());
    return taken;
  }
  StringRef consumeName() { return consumeUntil(" ,:*.?|]="); }
  unsigned getArgument(const Twine &name) const {
    if (std::optional<unsigned> index = syntax.findArgument(name.str()))
      return *index;
    fail("no argument '" + name + "'");
  }
  [[noreturn]] void fail(const Twine &message) const {
    llvm::report_fatal_error(message + " in the form '" + text + "'");
  }

  const InstructionSyntax &syntax;
  StringRef text, rest;
  Form form;
};
} // namespace

/// form ::= opcode slot* (` ` operand ((`, ` | `|`) operand)*)?
Form FormParser::parse() {
  form.opcode = getOpcode(rest);
  rest = rest.drop_front(form.opcode.size());
  while (!rest.empty() && rest.front() != ' ')
    form.slots.push_back(parseSlot());

  bool inBrackets = false;
  while (!rest.empty()) {
    auto position =
        inBrackets ? OperandPosition::InBrackets : OperandPosition::Plain;
    if (rest.consume_front("|"))
      position = OperandPosition::AfterBar;
    else if (!rest.consume_front(", ") && !rest.consume_front(" "))
      fail("unexpected '" + rest + "'");
    if (rest.consume_front("[")) {
      position = OperandPosition::Address;
      inBrackets = true;
    } else if (rest.consume_front("^")) {
      position = OperandPosition::Carry;
    }
    form.operands.push_back(parseOperand(position));
    inBrackets &= !rest.consume_front("]");
  }
  return std::move(form);
}

/// slot ::= choices | `{` choices `}` | `(` choices `)`
/// choices ::= `.` choice (`|` choice)*
/// choice ::= word (`@` version (`/` sm)?)?
ModifierSlot FormParser::parseSlot() {
  ModifierSlot slot;
  if (rest.consume_front("{"))
    slot.presence = ModifierSlot::Optional;
  else if (rest.consume_front("("))
    slot.presence = ModifierSlot::Implied;
  if (!rest.consume_front("."))
    fail("unexpected '" + rest + "'");
  for (StringRef choice : llvm::split(consumeUntil(" .{}()"), '|')) {
    auto [word, gate] = choice.split('@');
    Requirement requirement;
    gate.split('/').first.getAsInteger(10, requirement.version);
    gate.split('/').second.getAsInteger(10, requirement.sm);
    slot.choices.push_back({word, 0, requirement});
  }
  if (slot.presence != ModifierSlot::Required)
    rest = rest.drop_front();

  bindToField(slot);
  StringRef word = getCanonicalWord(slot.choices.front().word);
  if (symbolizeDataType(word))
    slot.orderGroup = "type";
  else if (symbolizeStateSpace(word))
    slot.orderGroup = "space";
  else if (slot.field)
    slot.orderGroup = syntax.getArguments()[*slot.field].words;
  return slot;
}

/// Stores the slot in the first free modifier that has all its words.
void FormParser::bindToField(ModifierSlot &slot) const {
  for (unsigned index = 0, e = syntax.getArguments().size(); index < e;
       ++index) {
    const Field &field = syntax.getArguments()[index];
    auto isTaken = [&](const ModifierSlot &other) {
      return other.field == index;
    };
    auto bind = [&](ModifierSlot::Choice &choice) {
      std::optional<unsigned> value =
          field.getValueOf(getCanonicalWord(choice.word));
      choice.value = value.value_or(0);
      return value.has_value();
    };
    if (field.isModifier() && llvm::none_of(form.slots, isTaken) &&
        llvm::all_of(slot.choices, bind)) {
      slot.field = index;
      return;
    }
  }
  // A choice that is not stored must make no difference.
  StringRef first = getCanonicalWord(slot.choices.front().word);
  for (const ModifierSlot::Choice &choice : slot.choices)
    if (getCanonicalWord(choice.word) != first)
      fail("no attribute for '." + choice.word + "'");
}

/// operand ::= `#` name (`=` values)? presence?
///           | prefix* name (`=` tied)? type? length? selector? presence?
/// presence ::= `?` modifier?
OperandSyntax FormParser::parseOperand(OperandPosition position) {
  OperandSyntax operand;
  operand.position = position;
  operand.isImmediate = rest.consume_front("#");
  bool isNegatable = rest.consume_front("-");
  parsePrefixes(operand);
  parseName(operand);
  if (isNegatable)
    operand.negatedField = getArgument(operand.name + "_negated");

  if (operand.isImmediate) {
    if (rest.consume_front("="))
      operand.allowedValues = consumeUntil(",?");
  } else if (position == OperandPosition::Address) {
    parseAddressSpace(operand);
  } else {
    if (rest.consume_front("="))
      operand.tiedField = getArgument(consumeName());
    parseType(operand);
    parseSelector(operand);
  }

  if (rest.consume_front("?")) {
    if (StringRef modifier = consumeName(); !modifier.empty())
      operand.conditionField = getArgument(modifier);
    else
      operand.isOptional = true;
  }
  return operand;
}

void FormParser::parsePrefixes(OperandSyntax &operand) {
  operand.allowsWiderRegister = rest.consume_front("~");
  operand.allowsSink = rest.consume_front("_");

  operand.allowsSymbol = rest.consume_front("&");
}

void FormParser::parseName(OperandSyntax &operand) {
  operand.name = consumeName();
  std::optional<unsigned> result = findField(
      syntax.getResults(), operand.name == "d" ? "result" : operand.name);
  operand.isResult = result.has_value();
  operand.field = result ? *result : getArgument(operand.name);
}

/// The attributes of `[address]` are `offset` and `space`; those of `[src]` are
/// `src_offset` and `src_space`. `[src:global]` fixes the space.
void FormParser::parseAddressSpace(OperandSyntax &operand) {
  std::string prefix =
      operand.name == "address" ? "" : operand.name.str() + "_";
  operand.isAddress = true;
  operand.offsetField = syntax.findArgument(prefix + "offset");
  if (rest.consume_front(":"))
    operand.fixedSpace = consumeName();
  else
    operand.spaceField = syntax.findArgument(prefix + "space");
}

/// type ::= `:` (ptx-type | modifier | `wide` | `address`)
/// length ::= (`*` factor)+ (`/` divisor)?
void FormParser::parseType(OperandSyntax &operand) {
  if (rest.consume_front(":handle")) {
    operand.fixedSpace = "handle";
    operand.fixedType = DataType::U64;
    return;
  }
  bool isPredicate = operand.position == OperandPosition::AfterBar ||
                     operand.position == OperandPosition::Carry;
  StringRef type = isPredicate ? "pred" : "dtype";
  if (rest.consume_front(":"))
    type = consumeName();
  operand.isDoubleWidth = type == "wide";
  operand.isAddress = type == "address";
  if (operand.isAddress)
    operand.fixedType = DataType::U64;
  else if (std::optional<DataType> fixed = symbolizeDataType(type))
    operand.fixedType = *fixed;
  else
    operand.typeField = getArgument(operand.isDoubleWidth ? "dtype" : type);
  if (rest.starts_with("*"))
    operand.length = consumeUntil(",?|]");
}

/// selector ::= `.` (`part` | `mask` lanes | `lanes` lanes) `?`?
void FormParser::parseSelector(OperandSyntax &operand) {
  using Selector = OperandSyntax::Selector;
  if (rest.consume_front(".part"))
    operand.selector = Selector::Part;
  else if (rest.consume_front(".mask"))
    operand.selector = Selector::Mask;
  else if (rest.consume_front(".lanes"))
    operand.selector = Selector::Lanes;
  else
    return;
  rest.consumeInteger(10, operand.numLanes);
  operand.isSelectorOptional = rest.consume_front("?");
  operand.selectField = getArgument(operand.name + "_select");
}

Form ptx::parseForm(const InstructionSyntax &syntax,
                    const InstructionSyntax::FormText &text) {
  Form form = FormParser(syntax, text.syntax).parse();
  form.requirement = text.requirement;
  return form;
}
