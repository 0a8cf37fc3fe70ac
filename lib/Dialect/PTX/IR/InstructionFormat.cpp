//===- InstructionFormat.cpp - MLIR text of instructions ------------------===//
//
// All instructions look alike: `ptx.mad<lo, s32>(%a, %b, %c) : (i32, i32, i32)
// -> i32`.
//
//===----------------------------------------------------------------------===//

#include "PTX/Dialect/PTX/IR/Instruction.h"

using namespace mlir;
using namespace mlir::ptx;

/// The modifier that a bare `word` sets: the first from `start` that has it.
static std::optional<unsigned> findModifier(ArrayRef<Field> fields,
                                            unsigned start, StringRef word) {
  for (unsigned index = start; index < fields.size(); ++index)
    if (fields[index].isModifier() && fields[index].getValueOf(word))
      return index;
  return std::nullopt;
}

/// modifier ::= (name `=`)? (keyword | string)
static ParseResult parseModifier(OpAsmParser &parser, OperationState &state,
                                 const InstructionSyntax &syntax,
                                 unsigned &nextField) {
  SMLoc loc = parser.getCurrentLocation();
  ArrayRef<Field> fields = syntax.getArguments();
  std::string word;
  if (parser.parseKeywordOrString(&word))
    return failure();
  std::optional<unsigned> index;
  if (succeeded(parser.parseOptionalEqual())) {
    index = syntax.findArgument(word);
    if (parser.parseKeywordOrString(&word))
      return failure();
  } else if (!(index = findModifier(fields, nextField, word))) {
    index = findModifier(fields, 0, word);
  }

  std::optional<unsigned> value;
  if (index && fields[*index].isModifier())
    value = fields[*index].getValueOf(word);
  if (!index || !value || state.attributes.get(fields[*index].name))
    return parser.emitError(loc, "has no place for the modifier '")
           << word << "'";
  Builder &builder = parser.getBuilder();
  state.addAttribute(fields[*index].name,
                     fields[*index].kind == FieldKind::Flag
                         ? Attribute(builder.getUnitAttr())
                         : builder.getI32IntegerAttr(*value));
  nextField = *index + 1;
  return success();
}

/// The sizes of the operand groups of an op that has no optional operand.
static DenseI32ArrayAttr getDefaultSegments(MLIRContext *context,
                                            const InstructionSyntax &syntax) {
  SmallVector<int32_t> sizes;
  for (const Field &field : syntax.getArguments())
    if (field.isValue())
      sizes.push_back(field.kind == FieldKind::Value ? 1 : 0);
  return DenseI32ArrayAttr::get(context, sizes);
}

static constexpr StringLiteral segmentsAttrName = "operandSegmentSizes";

/// instruction ::= (`<` modifier (`,` modifier)* `>`)? `(` operands `)`
///                 attr-dict (`:` function-type)?
ParseResult ptx::parseInstruction(OpAsmParser &parser, OperationState &state,
                                  const InstructionSyntax &syntax) {
  unsigned nextField = 0;
  SmallVector<OpAsmParser::UnresolvedOperand> operands;
  FunctionType type = parser.getBuilder().getFunctionType({}, {});
  SMLoc loc = parser.getCurrentLocation();
  if (parser.parseCommaSeparatedList(
          AsmParser::Delimiter::OptionalLessGreater,
          [&] { return parseModifier(parser, state, syntax, nextField); }) ||
      parser.parseOperandList(operands, AsmParser::Delimiter::Paren) ||
      parser.parseOptionalAttrDict(state.attributes) ||
      (succeeded(parser.parseOptionalColon()) && parser.parseType(type)))
    return failure();
  if (state.name.hasTrait<OpTrait::AttrSizedOperandSegments>() &&
      !state.attributes.get(segmentsAttrName))
    state.addAttribute(segmentsAttrName,
                       getDefaultSegments(parser.getContext(), syntax));
  // An attribute of the wrong kind would otherwise be dropped.
  if (failed(state.name.verifyInherentAttrs(
          state.attributes, [&] { return parser.emitError(loc); })))
    return failure();
  state.addTypes(type.getResults());
  return parser.resolveOperands(operands, type.getInputs(), loc,
                                state.operands);
}

void ptx::printInstruction(OpAsmPrinter &printer, Operation *op,
                           const InstructionSyntax &syntax) {
  SmallVector<StringRef> elided;
  unsigned nextField = 0;
  for (auto [index, field] : llvm::enumerate(syntax.getArguments())) {
    Attribute attribute =
        field.isModifier() ? op->getAttr(field.name) : nullptr;
    if (!attribute)
      continue;
    auto number = dyn_cast<IntegerAttr>(attribute);
    StringRef word = field.getWord(number ? number.getInt() : 0);
    printer << (elided.empty() ? "<" : ", ");
    if (findModifier(syntax.getArguments(), nextField, word) != index)
      printer << field.name << " = ";
    printer.printKeywordOrString(word);
    elided.push_back(field.name);
    nextField = index + 1;
  }
  printer << (elided.empty() ? "(" : ">(") << op->getOperands() << ")";

  if (op->hasTrait<OpTrait::AttrSizedOperandSegments>() &&
      op->getAttr(segmentsAttrName) ==
          getDefaultSegments(op->getContext(), syntax))
    elided.push_back(segmentsAttrName);
  printer.printOptionalAttrDict(op->getAttrs(), elided);
  if (op->getNumOperands() || op->getNumResults()) {
    printer << " : ";
    printer.printFunctionalType(op);
  }
}
