//===- AddressBuilder.cpp - Operands that are addresses -------------------===//

#include "OperandBuilder.h"
#include "PTX/Dialect/PTX/IR/Instruction.h"

using namespace mlir;
using namespace mlir::ptx;

/// Appends the width of `value` to a mnemonic such as "add.s".
static std::string withWidthOf(const Twine &mnemonic, Value value) {
  return (mnemonic + Twine(getBitWidth(value.getType()))).str();
}

Value OperandBuilder::addOffset(Value address, int64_t offset) {
  if (offset == 0)
    return address;
  return createInstruction(builder, loc, withWidthOf("add.s", address),
                           {address, createConstant(address.getType(), offset)})
      ->getResult(0);
}

Value OperandBuilder::load(StateSpace space, Value address,
                           const Declaration &declaration) {
  Value value = createInstruction(builder, loc,
                                  ("ld." + stringifyStateSpace(space) +
                                   declaration.asBits().getTypeName())
                                      .str(),
                                  address)
                    ->getResult(0);
  if (declaration.type != DataType::Pred)
    return convert(value, declaration.getValueType(builder.getContext()));
  Type type = builder.getI32Type();
  return createInstruction(builder, loc, "setp.ne.b32",
                           {convert(value, type), createConstant(type, 0)})
      ->getResult(0);
}

void OperandBuilder::store(StateSpace space, Value address,
                           const Declaration &declaration, Value value) {
  if (declaration.type == DataType::Pred) {
    Type type = builder.getI32Type();
    value = createInstruction(
                builder, loc, "selp.b32",
                {createConstant(type, 1), createConstant(type, 0), value})
                ->getResult(0);
  }
  Declaration bits = declaration.asBits();
  createInstruction(
      builder, loc,
      ("st." + stringifyStateSpace(space) + bits.getTypeName()).str(),
      {address, convert(value, bits.getValueType(builder.getContext()))});
}

Value OperandBuilder::getAddress(Symbol &symbol, Type type) {
  if (symbol.op) {
    Type natural = getBitWidth(type) < 32 ? module.getAddressType() : type;
    return convert(AddressOfOp::create(builder, loc, natural,
                                       FlatSymbolRefAttr::get(symbol.op)),
                   type);
  }
  if (!symbol.value)
    symbol.value =
        createFrameVariable(symbol.getName(), *symbol.declaration.space,
                            symbol.layout, parser.getLoc(symbol.getLoc()));
  return convert(symbol.value, type);
}

/// Adds the register of `name[register]`, if there is one.
Value OperandBuilder::addSubscript(Value address, const Operand &operand) {
  if (operand.elements.empty())
    return address;
  const Operand &index = operand.elements.front();
  if (!index.isRegister() || !isInteger(index.symbol->declaration.type))
    return emitError(index, "a subscript must be an integer");
  DataType indexType = index.symbol->declaration.type;
  Value count = read(index, {indexType});
  if (!count)
    return nullptr;
  Type type = address.getType();
  Value size =
      createConstant(type, operand.symbol->declaration.getElementSize());
  return createInstruction(
             builder, loc, withWidthOf("mad.lo.s", address),
             {convert(count, type, isSigned(indexType)), size, address})
      ->getResult(0);
}

/// A function as any source, or a variable as that of `mov` or `cvta`.
Value OperandBuilder::readSymbolAddress(const Operand &operand,
                                        const OperandType &type) {
  Symbol &symbol = *operand.symbol;
  bool isFunction = symbol.kind == Symbol::Function;
  if (!isFunction && !(symbol.kind == Symbol::Variable && type.allowsSymbol))
    return emitError(operand, "this operand must be a register or a constant");
  if (symbol.role == Symbol::Argument)
    return emitError(operand, "cannot take the address of a call's '.param'");
  unsigned width = getBitWidth(type.type);
  if (!(isInteger(type.type) || isFunction) || type.length != 0 || width < 16 ||
      width > 64 ||
      (width == 32 && symbol.declaration.space == StateSpace::Global &&
       !module.acceptNarrowAddress()))
    return emitError(operand, "the address of '" + operand.name.text +
                                  "' does not fit this operand");
  Value address =
      addSubscript(getAddress(symbol, builder.getIntegerType(width)), operand);
  return address ? convert(address, type.getValueType(builder.getContext()))
                 : nullptr;
}

Value OperandBuilder::readVariableAddress(const Operand &operand,
                                          std::optional<StateSpace> space) {
  Symbol &variable = *operand.symbol;
  StateSpace actual = *variable.declaration.space;
  bool isReachable =
      space ? space == actual || (space == StateSpace::SharedCluster &&
                                  actual == StateSpace::Shared)
            : actual != StateSpace::Param && actual != StateSpace::Const;
  if (!isReachable)
    return emitError(operand,
                     "'" + operand.name.text + "' is in '." +
                         stringifyStateSpace(actual) +
                         "', but the instruction needs " +
                         (space ? "'." + stringifyStateSpace(*space).str() + "'"
                                : "a generic address"));
  Value address =
      addSubscript(getAddress(variable, module.getAddressType()), operand);
  if (!address || space)
    return address;
  return createInstruction(
             builder, loc,
             withWidthOf("cvta." + stringifyStateSpace(actual) + ".u", address),
             address)
      ->getResult(0);
}

Value OperandBuilder::readAddress(const Operand &operand,
                                  std::optional<StateSpace> space,
                                  bool isTensorMemory) {
  IntegerType addressType = module.getAddressType();
  if (operand.isModified() || operand.member)
    return emitError(operand, "expected an address");
  if (operand.kind == Operand::Literal && operand.literal.isInteger()) {
    if (space != StateSpace::Local)
      return emitError(operand, "only a '.local' address can be a number");
    return createConstant(addressType, operand.literal.bits);
  }
  if (operand.symbol && operand.symbol->kind == Symbol::Variable)
    return readVariableAddress(operand, space);
  if (!operand.isRegister() || !isInteger(operand.symbol->declaration.type))
    return emitError(operand,
                     "an address must be a variable or an integer register");

  DataType type = operand.symbol->declaration.type;
  unsigned width = getBitWidth(type);
  bool isFullWidth = !isTensorMemory && (!space || space == StateSpace::Global);
  if (width > 64 ||
      (isFullWidth && width == 32 && !module.acceptNarrowAddress()))
    return emitError(operand, "this address needs a register of " +
                                  Twine(addressType.getWidth()) + " bits");
  Value address = readRegisterOperand(operand, {type});
  if (!address || width >= 32)
    return address;
  return convert(address, isFullWidth ? addressType : builder.getI32Type());
}

Value OperandBuilder::readHandle(const Operand &operand) {
  if (!operand.symbol || operand.symbol->kind != Symbol::Variable)
    return read(operand, {DataType::U64});
  if (!isOpaque(operand.symbol->declaration.type) || operand.offset != 0 ||
      operand.isSubscripted || operand.isModified())
    return emitError(operand, "expected a texture, a sampler or a surface");
  return getAddress(*operand.symbol, builder.getI64Type());
}
