//===- OperandBuilder.h - Turns operands into values ------------*- C++ -*-===//
//
// Checks the type of each operand, and spells out the reads, writes and casts
// that it implies.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_LIB_SYNTAX_OPERANDBUILDER_H
#define PTX_LIB_SYNTAX_OPERANDBUILDER_H

#include "ModuleParser.h"
#include "Operand.h"

namespace mlir::ptx {

/// What an instruction expects of one operand.
struct OperandType {
  DataType type;
  /// The number of elements; 0 for a scalar.
  unsigned length = 0;
  bool allowsWiderRegister = false;
  bool allowsSymbol = false;
  bool allowsSink = false;
  /// A scalar may be written `{a}`.
  bool allowsBraces = false;
  /// A scalar may be a vector of the same total size.
  bool allowsPacking = false;
  /// It is an element of a brace list, whose types `checkElements` checks.
  bool isElement = false;

  Type getValueType(MLIRContext *context) const;
  OperandType getElementType() const;
  /// The type as an error names it.
  std::string describe() const;
};

/// PTX's relaxed typing: whether a scalar of type `actual` will do.
bool isCompatible(DataType actual, const OperandType &expected);

/// A function that returns a Value returns null after reporting an error.
class OperandBuilder {
public:
  OperandBuilder(ModuleParser &module, OpBuilder &builder, Block &entry)
      : module(module), parser(module.getParser()), builder(builder),
        entry(entry), loc(parser.getLoc()) {}

  /// Sets the location of the ops to come.
  void setLoc(Location newLoc) { loc = newLoc; }
  Location getLoc() const { return loc; }

  Value read(const Operand &operand, const OperandType &type);
  ParseResult write(const Operand &operand, const OperandType &type,
                    Value value);

  /// The address in `[operand]`, without its offset, as one in `space`.
  Value readAddress(const Operand &operand, std::optional<StateSpace> space,
                    bool isTensorMemory);
  /// The texture, sampler or surface in `[operand]`.
  Value readHandle(const Operand &operand);

  Value readCarry();
  void writeCarry(Value value);
  Value readRegister(Symbol &reg);
  void writeRegister(Symbol &reg, Value value);

  /// The address of a variable in its own space, or of a function.
  Value getAddress(Symbol &symbol, Type type);
  Value createFrameVariable(StringRef name, StateSpace space, LayoutAttr layout,
                            Location loc);
  Value addOffset(Value address, int64_t offset);
  /// Moves what `declaration` describes to or from memory.
  Value load(StateSpace space, Value address, const Declaration &declaration);
  void store(StateSpace space, Value address, const Declaration &declaration,
             Value value);
  /// Reinterprets, truncates or extends `value`.
  Value convert(Value value, Type type, bool isSigned = false);

private:
  Value readName(const Operand &operand, const OperandType &type);
  Value readRegisterOperand(const Operand &operand, const OperandType &type);
  Value readSpecialRegister(const Operand &operand, const OperandType &type);
  Value readSymbolAddress(const Operand &operand, const OperandType &type);
  Value readLiteral(const Operand &operand, const OperandType &type);
  Value readList(const Operand &operand, const OperandType &type);
  Value readVariableAddress(const Operand &operand,
                            std::optional<StateSpace> space);
  Value addSubscript(Value address, const Operand &operand);
  ParseResult writeList(const Operand &operand, const OperandType &type,
                        Value value);
  ParseResult checkRegister(const Operand &operand, const OperandType &type);
  ParseResult checkElements(const Operand &list, DataType type);
  /// The vector that a brace list stands for: `type`, or what packs into it.
  FailureOr<OperandType> getListType(const Operand &operand,
                                     const OperandType &type);

  Value convertElements(Value value, Type type, const OperandType &operandType);
  Value createConstant(Type type, uint64_t bits);
  Value getSlot(Symbol &reg);
  Value getStorageAddress(Symbol &reg);
  Value getCarrySlot();
  Value createSlot(StringRef name, Type type, Location loc);
  /// A builder for the next declaration at the top of the entry block.
  OpBuilder getDeclarationBuilder();
  Value emitError(const Operand &operand, const Twine &message);

  ModuleParser &module;
  Parser &parser;
  OpBuilder &builder;
  Block &entry;
  Location loc;
  Operation *lastDeclaration = nullptr;
  Value carry;
};

} // namespace mlir::ptx

#endif // PTX_LIB_SYNTAX_OPERANDBUILDER_H
