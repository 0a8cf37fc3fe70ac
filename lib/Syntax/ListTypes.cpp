//===- ListTypes.cpp - The types of brace lists ---------------------------===//

#include "OperandBuilder.h"

using namespace mlir;
using namespace mlir::ptx;

namespace {
/// What an element holds, as far as ptxas tells types apart in a list.
enum class Nature { Untyped, Integer, Float, HalfPair };
} // namespace

static Nature getNature(DataType type) {
  if (isBits(type))
    return Nature::Untyped;
  if (type == DataType::F16x2 || type == DataType::BF16x2)
    return Nature::HalfPair;
  return isFloat(type) ? Nature::Float : Nature::Integer;
}

static Nature getNature(const Operand &element) {
  if (element.kind == Operand::Literal)
    return element.literal.isInteger() ? Nature::Integer : Nature::Float;
  if (element.kind == Operand::Special)
    return getNature(getInfo(element.special).type);
  return element.isRegister() ? getNature(element.symbol->declaration.type)
                              : Nature::Untyped;
}

/// Whether a list whose elements are all `actual` will do for `expected`.
static bool canStandFor(Nature actual, Nature expected, bool hasRegisters) {
  if (actual == expected || actual == Nature::Untyped ||
      expected == Nature::Untyped)
    return true;
  if (expected == Nature::Float)
    return actual == Nature::Integer && hasRegisters;
  return expected == Nature::Integer && actual == Nature::HalfPair;
}

ParseResult OperandBuilder::checkElements(const Operand &list, DataType type) {
  const Operand *firstRegister = nullptr;
  std::optional<Nature> common, previous;
  for (const Operand &element : list.elements) {
    if (element.kind == Operand::Sink)
      continue;
    if (element.isRegister() && !firstRegister)
      firstRegister = &element;
    if (element.isRegister() &&
        getBitWidth(element.symbol->declaration.type) !=
            getBitWidth(firstRegister->symbol->declaration.type))
      return failure(
          !emitError(element, "the registers of a list must have one size"));

    // The coordinates in an array of textures start with an integer.
    Nature nature = getNature(element);
    if (list.position != OperandPosition::InBrackets &&
        previous.value_or(nature) != nature && previous != Nature::Untyped &&
        nature != Nature::Untyped)
      return failure(
          !emitError(element, "a list cannot mix integers and floats"));
    previous = nature;
    common = common.value_or(nature) == nature ? nature : Nature::Untyped;
  }
  if (!common ||
      canStandFor(*common, getNature(type), firstRegister != nullptr))
    return success();
  return parser.emitError(list.loc, "these elements cannot have type '." +
                                        stringifyDataType(type) + "'");
}

FailureOr<OperandType> OperandBuilder::getListType(const Operand &operand,
                                                   const OperandType &type) {
  size_t count = operand.elements.size();
  OperandType list = type;
  if (type.allowsPacking && (count == 2 || count == 4)) {
    std::optional<DataType> element =
        getBitsType(getBitWidth(type.type) / count);
    if (element)
      list = {*element, static_cast<unsigned>(count)};
  }
  if (count != list.length)
    return parser.emitError(operand.loc)
           << "this operand needs " << type.describe() << ", not a list of "
           << count;
  if (checkElements(operand, list.type))
    return failure();
  return list;
}
