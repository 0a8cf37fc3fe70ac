//===- InstructionParser.cpp - Instructions that have a record ------------===//

#include "InstructionParser.h"

#include "PTX/Dialect/PTX/IR/Instruction.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::ptx;

//===----------------------------------------------------------------------===//
// Choosing a form
//===----------------------------------------------------------------------===//

namespace {
/// Pairs the written operands with those of a form.
struct Binding {
  Binding(const FormInstance &instance, bool checksKinds)
      : instance(instance), checksKinds(checksKinds),
        written(instance.form->operands.size()) {}

  bool bind(MutableArrayRef<Operand> operands, unsigned next = 0);
  bool fits(const OperandSyntax &syntax, const Operand &operand) const;

  const FormInstance &instance;
  /// Whether to tell predicates, lists and immediates from other operands.
  bool checksKinds;
  /// For each operand of the form; null if it is absent.
  SmallVector<Operand *, 8> written;
};
} // namespace

bool Binding::fits(const OperandSyntax &syntax, const Operand &operand) const {
  if (syntax.position != operand.position &&
      !(syntax.position == OperandPosition::Address && operand.isSubscripted))
    return false;
  if (!checksKinds || syntax.position == OperandPosition::Address)
    return true;
  if (syntax.isImmediate)
    return operand.kind == Operand::Literal;
  unsigned length = instance.getLength(syntax);
  if (operand.kind == Operand::List)
    return length ? length == operand.elements.size() : !syntax.length.empty();
  if (!operand.isRegister())
    return operand.kind != Operand::Literal || length == 0;
  bool isScalar =
      operand.member || operand.symbol->declaration.vectorWidth == 1;
  return operand.isPredicate() ==
             (instance.getDataType(syntax) == DataType::Pred) &&
         !(isScalar && length != 0);
}

bool Binding::bind(MutableArrayRef<Operand> operands, unsigned next) {
  if (next == written.size())
    return operands.empty();
  const OperandSyntax &syntax = instance.form->operands[next];
  bool isWritable =
      instance.has(syntax) && syntax.position != OperandPosition::Carry;
  if (isWritable && !operands.empty() && fits(syntax, operands.front()) &&
      bind(operands.drop_front(), next + 1)) {
    written[next] = &operands.front();
    return true;
  }
  return (!isWritable || syntax.isOptional) && bind(operands, next + 1);
}

/// The operands of a form, as in "d, [address], stride?".
static std::string describeOperands(const FormInstance &instance) {
  std::string text;
  for (const OperandSyntax &operand : instance.form->operands) {
    if (instance.has(operand) && operand.position != OperandPosition::Carry)
      appendOperand(text, operand.position,
                    operand.name.str() + (operand.isOptional ? "?" : ""));
  }
  return text.empty() ? "no operands" : "the operands '" + text + "'";
}

/// Why `platform` does not have the form as it was written; empty if it does.
static std::string describeUnmet(const MnemonicMatch &match, StringRef mnemonic,
                                 const Platform &platform) {
  std::string unmet = match.instance.form->requirement.describeUnmet(platform);
  if (!unmet.empty())
    return ("'" + mnemonic + "' " + unmet).str();
  for (const ModifierSlot::Choice *choice : match.written) {
    unmet = choice->requirement.describeUnmet(platform);
    if (!unmet.empty())
      return ("'." + choice->word + "' in '" + mnemonic + "' " + unmet).str();
  }
  return {};
}

static std::optional<Binding> chooseForm(ModuleParser &module,
                                         const Mnemonic &mnemonic,
                                         ArrayRef<MnemonicMatch> matches,
                                         MutableArrayRef<Operand> operands) {
  std::string error;
  // A form that fits only loosely gives a better message when it is built.
  for (bool checksKinds : {true, false}) {
    for (const MnemonicMatch &match : matches) {
      Binding binding(match.instance, checksKinds);
      if (!binding.bind(operands))
        continue;
      std::string unmet =
          describeUnmet(match, mnemonic.text, module.getPlatform());
      if (unmet.empty())
        return binding;
      if (error.empty())
        error = unmet;
    }
    if (!error.empty())
      break;
  }
  if (error.empty())
    error = ("'" + mnemonic.text + "' takes " +
             describeOperands(matches.front().instance))
                .str();
  module.getParser().emitError(mnemonic.getLoc(), error);
  return std::nullopt;
}

//===----------------------------------------------------------------------===//
// Building the op
//===----------------------------------------------------------------------===//

namespace {
class InstructionBuilder {
public:
  InstructionBuilder(Parser &parser, OpBuilder &builder,
                     OperandBuilder &operands, const Binding &binding)
      : parser(parser), builder(builder), operands(operands), binding(binding),
        instance(binding.instance), fields(*instance.syntax) {}

  ParseResult build();

private:
  ParseResult addSource(const OperandSyntax &syntax, Operand &operand);
  ParseResult addImmediate(const OperandSyntax &syntax, const Operand &operand);
  Value readAddress(const OperandSyntax &syntax, const Operand &operand);
  ParseResult takeSelector(const OperandSyntax &syntax, Operand &operand);
  OperandType getType(const OperandSyntax &syntax,
                      const Operand &operand) const;

  Parser &parser;
  OpBuilder &builder;
  OperandBuilder &operands;
  const Binding &binding;
  const FormInstance &instance;
  InstructionFields fields;
};
} // namespace

OperandType InstructionBuilder::getType(const OperandSyntax &syntax,
                                        const Operand &operand) const {
  OperandType type{instance.getDataType(syntax), instance.getLength(syntax)};
  if (syntax.isAddress && operand.isRegister() &&
      getBitWidth(operand.symbol->declaration.type) == 32)
    type.type = DataType::U32;
  type.allowsWiderRegister = syntax.allowsWiderRegister;
  type.allowsSymbol = syntax.allowsSymbol;
  type.allowsSink =
      syntax.allowsSink || syntax.position == OperandPosition::AfterBar;
  type.allowsBraces = !syntax.length.empty();
  type.allowsPacking = syntax.length == "*any";
  return type;
}

ParseResult InstructionBuilder::addImmediate(const OperandSyntax &syntax,
                                             const Operand &operand) {
  auto value = static_cast<int64_t>(operand.literal.bits);
  if (operand.kind == Operand::Literal && operand.literal.isInteger() &&
      syntax.allowsImmediate(value)) {
    fields.attributes[syntax.field] = builder.getI64IntegerAttr(value);
    return success();
  }
  InFlightDiagnostic error =
      parser.emitError(operand.loc, "this operand must be a constant: ");
  if (syntax.allowedValues.empty())
    return error << "0 or more";
  return error << llvm::join(llvm::split(syntax.allowedValues, '|'), " or ");
}

/// The lanes in a selector such as ".b3210", lowest first; none if it is
/// invalid.
static SmallVector<int32_t> parseLanes(const OperandSyntax &syntax,
                                       StringRef selector) {
  SmallVector<int32_t> lanes;
  if (selector.consume_front(syntax.numLanes == 2 ? ".h" : ".b"))
    for (char digit : llvm::reverse(selector))
      lanes.push_back(digit - '0');
  return lanes;
}

/// Moves the `-` and the selector of a video operand into attributes.
ParseResult InstructionBuilder::takeSelector(const OperandSyntax &syntax,
                                             Operand &operand) {
  if (syntax.negatedField && std::exchange(operand.isNegated, false))
    fields.attributes[*syntax.negatedField] = builder.getUnitAttr();
  if (!syntax.selectField ||
      (operand.selector.empty() && syntax.isSelectorOptional))
    return success();
  StringRef selector = std::exchange(operand.selector, {});
  if (selector.empty())
    return parser.emitError(operand.loc,
                            "this operand needs a selector such as '.b0'");

  Attribute &attribute = fields.attributes[*syntax.selectField];
  if (syntax.selector == OperandSyntax::Selector::Part) {
    if (std::optional<WordPart> part = symbolizeWordPart(selector.drop_front()))
      attribute = WordPartAttr::get(builder.getContext(), *part);
  } else if (SmallVector<int32_t> lanes = parseLanes(syntax, selector);
             syntax.allowsLanes(lanes)) {
    attribute = builder.getDenseI32ArrayAttr(lanes);
  }
  if (!attribute)
    return parser.emitError(SMLoc::getFromPointer(selector.begin()),
                            "this operand cannot have the selector '" +
                                selector + "'");
  return success();
}

Value InstructionBuilder::readAddress(const OperandSyntax &syntax,
                                      const Operand &operand) {
  if (syntax.fixedSpace == "handle")
    return operands.readHandle(operand);
  Value address =
      operands.readAddress(operand, instance.getSpace(syntax),
                           /*isTensorMemory=*/syntax.fixedSpace == "tensor");
  if (!address || operand.offset == 0)
    return address;
  if (!syntax.offsetField)
    return operands.addOffset(address, operand.offset);
  fields.attributes[*syntax.offsetField] =
      builder.getI64IntegerAttr(operand.offset);
  return address;
}

ParseResult InstructionBuilder::addSource(const OperandSyntax &syntax,
                                          Operand &operand) {
  if (syntax.isImmediate)
    return addImmediate(syntax, operand);
  if (takeSelector(syntax, operand))
    return failure();
  if (syntax.isResult && !syntax.tiedField)
    return success();
  Value &value = fields.operands[syntax.tiedField.value_or(syntax.field)];
  if (syntax.position == OperandPosition::Address ||
      syntax.fixedSpace == "handle")
    value = readAddress(syntax, operand);
  else
    value = operands.read(operand, getType(syntax, operand));
  return success(value != nullptr);
}

ParseResult InstructionBuilder::build() {
  auto pairs = llvm::zip_equal(instance.form->operands, binding.written);
  bool withOptionalResult = false;
  for (auto [syntax, operand] : pairs) {
    if (operand && addSource(syntax, *operand))
      return failure();
    if (syntax.position == OperandPosition::Carry && !syntax.isResult)
      fields.operands[syntax.field] = operands.readCarry();
    withOptionalResult |= operand && syntax.isResult && syntax.isOptional;
  }

  buildInstruction(builder, operands.getLoc(), instance, fields,
                   withOptionalResult);

  for (auto [syntax, operand] : pairs) {
    Value result = syntax.isResult ? fields.results[syntax.field] : nullptr;
    if (result && syntax.position == OperandPosition::Carry)
      operands.writeCarry(result);
    else if (result &&
             operands.write(*operand, getType(syntax, *operand), result))
      return failure();
  }
  return success();
}

/// Checks what the forms cannot say about the variables that an instruction
/// names.
static ParseResult checkVariables(Parser &parser, const Mnemonic &mnemonic,
                                  const Binding &binding) {
  StringRef opcode = mnemonic.getOpcode();
  for (const Operand *operand : binding.written) {
    if (!operand || !operand->symbol ||
        operand->symbol->kind != Symbol::Variable)
      continue;
    const Symbol &variable = *operand->symbol;
    StringRef problem;
    if (opcode == "st" && (variable.role == Symbol::Input ||
                           variable.role == Symbol::KernelInput))
      problem = "cannot store to the input parameter";
    else if (opcode == "ld" && variable.role == Symbol::Result)
      problem = "cannot load from the result parameter";
    else if (opcode == "cvt")
      problem = "only 'mov' and 'cvta' can take the address of";
    if (!problem.empty())
      return parser.emitError(operand->loc,
                              problem + " '" + operand->name.text + "'",
                              variable.getLoc(), "declared here");
  }
  return success();
}

ParseResult ptx::parseOrdinaryInstruction(ModuleParser &module,
                                          OpBuilder &builder,
                                          OperandBuilder &operands,
                                          const Mnemonic &mnemonic) {
  Parser &parser = module.getParser();
  ArrayRef<MnemonicMatch> matches = module.match(mnemonic.text);
  if (matches.empty()) {
    MnemonicError error = diagnoseMnemonic(parser.getContext(), mnemonic.text);
    size_t word = StringRef(mnemonic.text.data(),
                            error.culprit.data() - mnemonic.text.data())
                      .count('.');
    return parser.emitError(mnemonic.words[word].getLoc(), error.message);
  }

  SmallVector<Operand, 6> written;
  if (parseOperands(parser, module.getScopes(), written))
    return failure();
  std::optional<Binding> binding =
      chooseForm(module, mnemonic, matches, written);
  return failure(
      !binding || checkVariables(parser, mnemonic, *binding) ||
      InstructionBuilder(parser, builder, operands, *binding).build());
}
