//===- OperandBuilder.cpp - Turns operands into values --------------------===//

#include "OperandBuilder.h"

#include "PTX/Dialect/PTX/IR/Instruction.h"
#include "PTX/Dialect/PTX/IR/ValueOps.h"

using namespace mlir;
using namespace mlir::ptx;

Type OperandType::getValueType(MLIRContext *context) const {
  return length ? getVectorType(context, type, length)
                : ptx::getValueType(context, type);
}

OperandType OperandType::getElementType() const {
  OperandType element{type};
  element.allowsWiderRegister = allowsWiderRegister;
  element.allowsSink = true;
  element.isElement = true;
  return element;
}

std::string OperandType::describe() const {
  std::string name = "'." + stringifyDataType(type).str() + "'";
  return length ? "a vector of " + std::to_string(length) + " " + name : name;
}

Value OperandBuilder::emitError(const Operand &operand, const Twine &message) {
  InFlightDiagnostic error = parser.emitError(operand.loc, message);
  if (operand.symbol)
    error.attachNote(parser.getLoc(operand.symbol->getLoc()))
        << "declared here";
  return nullptr;
}

//===----------------------------------------------------------------------===//
// Registers and casts
//===----------------------------------------------------------------------===//

OpBuilder OperandBuilder::getDeclarationBuilder() {
  OpBuilder top(builder.getContext());
  if (lastDeclaration)
    top.setInsertionPointAfter(lastDeclaration);
  else
    top.setInsertionPointToStart(&entry);
  return top;
}

Value OperandBuilder::createSlot(StringRef name, Type type, Location loc) {
  OpBuilder top = getDeclarationBuilder();
  lastDeclaration = RegOp::create(top, loc, RegisterType::get(type), name);
  return lastDeclaration->getResult(0);
}

Value OperandBuilder::createFrameVariable(StringRef name, StateSpace space,
                                          LayoutAttr layout, Location loc) {
  OpBuilder top = getDeclarationBuilder();
  lastDeclaration = FrameVariableOp::create(top, loc, module.getAddressType(),
                                            name, space, layout);
  return lastDeclaration->getResult(0);
}

Value OperandBuilder::getSlot(Symbol &reg) {
  if (!reg.value)
    reg.value = createSlot(reg.getName(),
                           reg.declaration.getValueType(builder.getContext()),
                           parser.getLoc(reg.getLoc()));
  return reg.value;
}

Value OperandBuilder::getStorageAddress(Symbol &reg) {
  return AddressOfOp::create(builder, loc, module.getAddressType(),
                             module.getStorage(reg));
}

Value OperandBuilder::readRegister(Symbol &reg) {
  if (reg.isModuleRegister)
    return load(StateSpace::Local, getStorageAddress(reg), reg.declaration);
  return ReadOp::create(builder, loc, getSlot(reg));
}

void OperandBuilder::writeRegister(Symbol &reg, Value value) {
  Type type = reg.declaration.getValueType(builder.getContext());
  value = convert(value, type);
  if (reg.isModuleRegister)
    store(StateSpace::Local, getStorageAddress(reg), reg.declaration, value);
  else
    WriteOp::create(builder, loc, value, getSlot(reg));
}

Value OperandBuilder::getCarrySlot() {
  if (!carry)
    carry = createSlot("CC.CF", builder.getI1Type(), loc);
  return carry;
}

Value OperandBuilder::readCarry() {
  return ReadOp::create(builder, loc, getCarrySlot());
}

void OperandBuilder::writeCarry(Value value) {
  WriteOp::create(builder, loc, value, getCarrySlot());
}

Value OperandBuilder::createConstant(Type type, uint64_t bits) {
  if (auto vector = dyn_cast<VectorType>(type);
      vector && getBitWidth(type) > 64)
    return convert(createConstant(builder.getI64Type(), bits), type);
  APInt value = APInt(64, bits).trunc(getBitWidth(type));
  if (auto real = dyn_cast<FloatType>(type))
    return ConstantOp::create(
        builder, loc,
        FloatAttr::get(type, APFloat(real.getFloatSemantics(), value)));
  Type integer = builder.getIntegerType(value.getBitWidth());
  return convert(
      ConstantOp::create(builder, loc, IntegerAttr::get(integer, value)), type);
}

Value OperandBuilder::convert(Value value, Type type, bool isSigned) {
  if (value.getType() == type)
    return value;
  unsigned from = getBitWidth(value.getType()), to = getBitWidth(type);
  if (from == to)
    return BitcastOp::create(builder, loc, type, value);

  // There is no integer of 128 bits: such a value is two halves.
  IntegerType i64 = builder.getI64Type();
  Type halves = VectorType::get(2, i64);
  if (from == 128)
    return convert(ExtractOp::create(builder, loc, convert(value, halves), 0),
                   type);
  if (to == 128) {
    Value low = convert(value, i64, isSigned);
    Value high =
        isSigned
            ? createInstruction(builder, loc, "shr.s64",
                                {low, createConstant(builder.getI32Type(), 63)})
                  ->getResult(0)
            : createConstant(i64, 0);
    return convert(PackOp::create(builder, loc, halves, ValueRange{low, high}),
                   type);
  }

  value = convert(value, builder.getIntegerType(from));
  Type resized = builder.getIntegerType(to);
  if (from > to)
    return convert(TruncateOp::create(builder, loc, resized, value), type);
  return convert(ExtendOp::create(builder, loc, resized, value, isSigned),
                 type);
}

/// Converts between the value of a register and that of an operand.
Value OperandBuilder::convertElements(Value value, Type type,
                                      const OperandType &operandType) {
  bool extendsSign = isSigned(operandType.type);
  if (operandType.length == 0 ||
      getBitWidth(value.getType()) == getBitWidth(type))
    return convert(value, type, extendsSign);
  SmallVector<Value> elements;
  for (unsigned index = 0; index < operandType.length; ++index)
    elements.push_back(convert(ExtractOp::create(builder, loc, value, index),
                               cast<VectorType>(type).getElementType(),
                               extendsSign));
  return PackOp::create(builder, loc, type, elements);
}

//===----------------------------------------------------------------------===//
// Type checking
//===----------------------------------------------------------------------===//

static bool isPlainInteger(DataType type) {
  return isInteger(type) && type != DataType::U16x2 && type != DataType::S16x2;
}

bool ptx::isCompatible(DataType actual, const OperandType &expected) {
  if (actual == expected.type)
    return true;
  if (actual == DataType::Pred || expected.type == DataType::Pred)
    return false;
  unsigned width = getBitWidth(actual), needed = getBitWidth(expected.type);
  bool mayBeWider =
      expected.allowsWiderRegister && expected.type != DataType::BF16;
  if (width < needed || (width > needed && !mayBeWider))
    return false;
  return isBits(actual) || isBits(expected.type) ||
         (expected.isElement && width == needed) ||
         (isPlainInteger(expected.type) &&
          (isInteger(actual) || actual == DataType::F16x2));
}

ParseResult OperandBuilder::checkRegister(const Operand &operand,
                                          const OperandType &type) {
  const Declaration &reg = operand.symbol->declaration;
  unsigned length =
      operand.member || reg.vectorWidth == 1 ? 0 : reg.vectorWidth;
  if (length == type.length && isCompatible(reg.type, type))
    return success();
  if (length != 0 && length == type.length && isInteger(reg.type) &&
      getBitWidth(reg.type) == getBitWidth(type.type))
    return success();
  if (type.allowsPacking &&
      length * getBitWidth(reg.type) == getBitWidth(type.type))
    return success();
  emitError(operand, "'" + operand.name.text + "' has type '" +
                         reg.getTypeName() + "', but this operand needs " +
                         type.describe());
  return failure();
}

/// Whether `operand` is `a` in the place of `{a}`.
static bool isBareElement(const Operand &operand, const OperandType &type) {
  return operand.kind != Operand::List && type.length == 1;
}

/// Whether `operand` is `{a}` in the place of a scalar.
static bool isBracedScalar(const Operand &operand, const OperandType &type) {
  return operand.kind == Operand::List && operand.elements.size() == 1 &&
         type.length == 0 && type.allowsBraces;
}

//===----------------------------------------------------------------------===//
// Sources
//===----------------------------------------------------------------------===//

Value OperandBuilder::read(const Operand &operand, const OperandType &type) {
  if (isBracedScalar(operand, type))
    return checkElements(operand, type.type)
               ? nullptr
               : read(operand.elements.front(), type.getElementType());
  if (isBareElement(operand, type)) {
    Value element = read(operand, type.getElementType());
    return element ? convert(element, type.getValueType(builder.getContext()))
                   : nullptr;
  }
  if (!operand.selector.empty())
    return emitError(operand, "this operand cannot have the selector '" +
                                  operand.selector + "'");
  if (operand.isNegated)
    return emitError(operand, "this operand cannot be negated");
  if (operand.isInverted && type.type != DataType::Pred)
    return emitError(operand, "only a predicate can have '!'");

  switch (operand.kind) {
  case Operand::Sink:
    return emitError(operand, "a source cannot be '_'");
  case Operand::Literal:
    return readLiteral(operand, type);
  case Operand::List:
    return readList(operand, type);
  case Operand::Special:
  case Operand::Name:
    return readName(operand, type);
  }
  llvm_unreachable("unknown kind of operand");
}

Value OperandBuilder::readName(const Operand &operand,
                               const OperandType &type) {
  Value value = operand.isRegister() ? readRegisterOperand(operand, type)
                : operand.kind == Operand::Special
                    ? readSpecialRegister(operand, type)
                    : readSymbolAddress(operand, type);
  if (value && operand.isInverted)
    value = createInstruction(builder, loc, "not.pred", value)->getResult(0);
  if (!value || operand.offset == 0)
    return value;
  if (!value.getType().isInteger() || getBitWidth(value.getType()) < 16)
    return emitError(operand, "this operand cannot have an offset");
  return addOffset(value, operand.offset);
}

Value OperandBuilder::readRegisterOperand(const Operand &operand,
                                          const OperandType &type) {
  if (checkRegister(operand, type))
    return nullptr;
  Value value = readRegister(*operand.symbol);
  if (operand.member)
    value = ExtractOp::create(builder, loc, value, *operand.member);
  return convertElements(value, type.getValueType(builder.getContext()), type);
}

Value OperandBuilder::readSpecialRegister(const Operand &operand,
                                          const OperandType &type) {
  SpecialRegisterInfo info = getInfo(operand.special);
  if (!type.allowsSymbol && !type.isElement)
    return emitError(operand,
                     "only 'mov' and 'cvt' can read a special register");
  if (parser.require({info.leastVersion, info.leastSm}, operand.name))
    return nullptr;

  // The registers that were once narrower can still be read so.
  OperandType relaxed = type;
  relaxed.allowsWiderRegister |=
      info.isVector || operand.special == SpecialRegister::Gridid;
  unsigned length = info.isVector && !operand.member ? 4 : 0;
  if (length != type.length || !isCompatible(info.type, relaxed))
    return emitError(operand, "'" + operand.name.text + "' is " +
                                  OperandType{info.type, length}.describe() +
                                  ", but this operand needs " +
                                  type.describe());

  MLIRContext *context = builder.getContext();
  auto readOne = [&](unsigned index) {
    Type resultType = getValueType(context, type.type);
    if (info.isVector && index == 3)
      return createConstant(resultType, 0);
    return convert(SpecialRegisterOp::create(builder, loc,
                                             getValueType(context, info.type),
                                             operand.special, index),
                   resultType);
  };
  if (length == 0)
    return readOne(operand.member.value_or(operand.specialIndex));
  return PackOp::create(
      builder, loc, type.getValueType(context),
      ValueRange{readOne(0), readOne(1), readOne(2), readOne(3)});
}

Value OperandBuilder::readLiteral(const Operand &operand,
                                  const OperandType &type) {
  const Constant &literal = operand.literal;
  Type valueType = type.getValueType(builder.getContext());
  unsigned width = getBitWidth(type.type);
  if (type.length != 0)
    return emitError(operand, "this operand needs " + type.describe());
  if (literal.isInteger() && type.type == DataType::Pred)
    return createConstant(valueType, literal.bits != 0);
  if (literal.isInteger() && (isPlainInteger(type.type) || type.isElement))
    return createConstant(valueType, literal.bits);

  unsigned literalWidth = literal.kind == Constant::Single ? 32 : 64;
  bool takesFloat =
      type.type == DataType::F32 || type.type == DataType::F64 ||
      ((isBits(type.type) || type.isElement) && width == literalWidth);
  if (!literal.isInteger() && takesFloat)
    return createConstant(valueType, literal.getFloatBits(width));
  return emitError(
      operand,
      Twine(literal.isInteger() ? "an integer" : "this floating-point number") +
          " cannot be an operand of type " + type.describe());
}

Value OperandBuilder::readList(const Operand &operand,
                               const OperandType &type) {
  FailureOr<OperandType> list = getListType(operand, type);
  if (failed(list))
    return nullptr;
  auto vectorType = cast<VectorType>(list->getValueType(builder.getContext()));
  SmallVector<Value> values;
  for (const Operand &element : operand.elements) {
    Value value = read(element, list->getElementType());
    if (!value)
      return nullptr;
    values.push_back(convert(value, vectorType.getElementType()));
  }
  return convert(PackOp::create(builder, loc, vectorType, values),
                 type.getValueType(builder.getContext()));
}

//===----------------------------------------------------------------------===//
// Destinations
//===----------------------------------------------------------------------===//

ParseResult OperandBuilder::write(const Operand &operand,
                                  const OperandType &type, Value value) {
  if (isBracedScalar(operand, type))
    return failure(
        checkElements(operand, type.type) ||
        write(operand.elements.front(), type.getElementType(), value));
  if (isBareElement(operand, type))
    return write(operand, type.getElementType(),
                 convert(value, getValueType(builder.getContext(), type.type)));
  if (operand.kind == Operand::List)
    return writeList(operand, type, value);
  if (operand.kind == Operand::Sink && type.allowsSink)
    return success();
  if (!operand.isRegister() || operand.isModified() || operand.offset != 0) {
    emitError(operand, "this destination must be a register");
    return failure();
  }
  if (checkRegister(operand, type))
    return failure();

  Symbol &reg = *operand.symbol;
  Type regType = reg.declaration.getValueType(builder.getContext());
  if (operand.member) {
    Value element = convertElements(
        value, cast<VectorType>(regType).getElementType(), type);
    value = InsertOp::create(builder, loc, element, readRegister(reg),
                             *operand.member);
  } else {
    value = convertElements(value, regType, type);
  }
  writeRegister(reg, value);
  return success();
}

ParseResult OperandBuilder::writeList(const Operand &operand,
                                      const OperandType &type, Value value) {
  FailureOr<OperandType> list = getListType(operand, type);
  if (failed(list))
    return failure();
  auto isSink = [](const Operand &element) {
    return element.kind == Operand::Sink;
  };
  if (llvm::all_of(operand.elements, isSink))
    return parser.emitError(operand.loc, "a list needs at least one register");
  value = convert(value, list->getValueType(builder.getContext()));
  for (auto [index, element] : llvm::enumerate(operand.elements))
    if (!isSink(element) &&
        write(element, list->getElementType(),
              ExtractOp::create(builder, loc, value, index)))
      return failure();
  return success();
}
