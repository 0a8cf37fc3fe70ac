//===- InstructionParser.cpp - Instructions that have a record ------------===//

#include "InstructionParser.h"

#include "OperandChecks.h"
#include "PTX/Dialect/PTX/IR/Annotations.h"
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

static std::optional<Binding> chooseForm(Parser &parser,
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
          describeUnmet(match, mnemonic.text, parser.getPlatform());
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
  parser.emitError(mnemonic.getLoc(), error);
  return std::nullopt;
}

//===----------------------------------------------------------------------===//
// Building the op
//===----------------------------------------------------------------------===//

namespace {
class InstructionBuilder {
public:
  InstructionBuilder(Parser &parser, OpBuilder &builder,
                     OperandBuilder &operands, const Mnemonic &mnemonic,
                     const Binding &binding)
      : parser(parser), builder(builder), operands(operands),
        mnemonic(mnemonic), binding(binding), instance(binding.instance),
        fields(*instance.syntax) {}

  ParseResult build();

private:
  bool isStoreWithGaps() const;
  ParseResult buildStoreWithGaps();
  ParseResult addSource(const OperandSyntax &syntax, Operand &operand);
  ParseResult addImmediate(const OperandSyntax &syntax, const Operand &operand);
  Value readAddress(const OperandSyntax &syntax, const Operand &operand);
  ParseResult takeSelector(const OperandSyntax &syntax, Operand &operand);
  OperandType getType(const OperandSyntax &syntax,
                      const Operand &operand) const;

  Parser &parser;
  OpBuilder &builder;
  OperandBuilder &operands;
  const Mnemonic &mnemonic;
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
  // ptxas takes the bf16 result of a comparison for an integer.
  if (syntax.isResult && type.type == DataType::BF16 &&
      mnemonic.getOpcode() == "set")
    type.type = DataType::U16;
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

/// A store of 256 bits leaves the memory of each `_` alone.
bool InstructionBuilder::isStoreWithGaps() const {
  if (instance.syntax->getOpName() != "ptx.st")
    return false;
  const OperandSyntax &syntax = instance.form->operands[1];
  ArrayRef<Operand> elements = binding.written[1]->elements;
  auto numGaps =
      static_cast<size_t>(llvm::count_if(elements, [](const Operand &element) {
        return element.kind == Operand::Sink;
      }));
  return numGaps != 0 && numGaps < elements.size() &&
         elements.size() == instance.getLength(syntax) &&
         elements.size() * getBitWidth(instance.getDataType(syntax)) == 256;
}

/// The memory model treats a vector's elements apart, so each gets a store.
ParseResult InstructionBuilder::buildStoreWithGaps() {
  const Operand &address = *binding.written[0], &list = *binding.written[1];
  const Operand *policy = binding.written[2];
  OperandType type = getType(instance.form->operands[1], list).getElementType();
  FormInstance narrowed = instance;
  for (StringRef name : {"vec", "l2_eviction"})
    if (std::optional<unsigned> field = instance.syntax->findArgument(name))
      narrowed.modifiers[*field].reset();
  narrowed.form =
      llvm::find_if(instance.syntax->getForms(), [&](const Form &form) {
        return form.accepts(narrowed.modifiers);
      });
  std::string scalar = narrowed.getMnemonic();

  Value base = readAddress(instance.form->operands[0], address);
  if (!base)
    return failure();
  for (auto [index, element] : llvm::enumerate(list.elements)) {
    if (element.kind == Operand::Sink)
      continue;
    SmallVector<Value> sources{base, operands.read(element, type)};
    if (policy)
      sources.push_back(operands.read(*policy, {DataType::B64}));
    if (llvm::is_contained(sources, Value()))
      return failure();
    uint64_t offset = static_cast<uint64_t>(address.offset) +
                      index * getBitWidth(type.type) / 8;
    createInstruction(
        builder, operands.getLoc(), scalar, sources,
        builder.getNamedAttr(
            "offset", builder.getI64IntegerAttr(static_cast<int64_t>(offset))));
  }
  return success();
}

ParseResult InstructionBuilder::build() {
  auto pairs = llvm::zip_equal(instance.form->operands, binding.written);
  bool isGuarded = !isa<FuncOp>(builder.getBlock()->getParentOp());
  bool isUnified = false;
  for (auto [syntax, operand] : pairs) {
    if (operand && checkOperand(parser, instance, syntax, *operand, isGuarded))
      return failure();
    isUnified |= operand && operand->isUnified;
  }
  if (isStoreWithGaps())
    return buildStoreWithGaps();

  bool withOptionalResult = false;
  for (auto [syntax, operand] : pairs) {
    if (operand && addSource(syntax, *operand))
      return failure();
    if (syntax.position == OperandPosition::Carry && !syntax.isResult)
      fields.operands[syntax.field] = operands.readCarry();
    withOptionalResult |= operand && syntax.isResult && syntax.isOptional;
  }

  Operation *op = buildInstruction(builder, operands.getLoc(), instance, fields,
                                   withOptionalResult);
  if (isUnified)
    op->setAttr(unifiedAttrName, builder.getUnitAttr());
  if (mnemonic.bank)
    op->setAttr(bankAttrName, builder.getI32IntegerAttr(mnemonic.bank));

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

ParseResult ptx::parseOrdinaryInstruction(ModuleParser &module,
                                          OpBuilder &builder,
                                          OperandBuilder &operands,
                                          const Mnemonic &mnemonic) {
  Parser &parser = module.getParser();
  ArrayRef<MnemonicMatch> matches = module.getMnemonics().resolve(mnemonic);
  SmallVector<Operand, 6> written;
  if (matches.empty() || parseOperands(parser, module.getScopes(), written))
    return failure();
  std::optional<Binding> binding =
      chooseForm(parser, mnemonic, matches, written);
  return failure(!binding || InstructionBuilder(parser, builder, operands,
                                                mnemonic, *binding)
                                 .build());
}
