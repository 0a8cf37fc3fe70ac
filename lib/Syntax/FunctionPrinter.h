//===- FunctionPrinter.h - Prints the body of a function --------*- C++ -*-===//

#ifndef PTX_LIB_SYNTAX_FUNCTIONPRINTER_H
#define PTX_LIB_SYNTAX_FUNCTIONPRINTER_H

#include "CodeWriter.h"
#include "ModulePrinter.h"
#include "PTX/Dialect/PTX/IR/ControlOps.h"
#include "PTX/Dialect/PTX/IR/Instruction.h"
#include "PTX/Dialect/PTX/IR/ValueOps.h"

namespace mlir::ptx {

class FunctionPrinter {
public:
  FunctionPrinter(ModulePrinter &module, FuncOp func)
      : module(module), func(func), code(module.getLocalName("")) {}

  LogicalResult print(raw_ostream &os);

private:
  void bindArguments();
  /// Whether `name`, which the PTX had, should and can be used again.
  bool claimName(StringRef name);
  void keepLabels();
  void keepRegisterName(RegOp reg);
  void emitOps(Block &block);
  void emitSourceLocation(Operation *op);

  /// Handles the ops of ValueOps.td and the like; false for any other.
  bool emitValueOp(Operation *op);
  bool emitAddressOp(Operation *op);
  /// False if `value` is not a scalar number.
  bool defineConstant(Value result, Attribute value);
  void emitResize(Operation *op, bool isSigned);
  /// Registers for the results of `op`: where they are written to, if possible.
  void assignResults(Operation *op);
  Parts getParts(Value value);
  Parts getElements(Value vector);
  /// Makes `value` stand for `bits`, without a copy.
  void define(Value value, ArrayRef<Part> bits);
  Part getScalar(Value value) { return getParts(value).front(); }
  void refuse(Operation *op, const Twine &why);

  // In InstructionPrinter.cpp.
  struct Statement;
  void emitInstruction(Operation *op);
  std::string spellOperand(Statement &statement, const OperandSyntax &syntax);
  std::string spellSource(const Statement &statement,
                          const OperandSyntax &syntax, Value value);
  std::string spellDestination(Statement &statement,
                               const OperandSyntax &syntax, Value value);
  std::string spellAddress(const Statement &statement,
                           const OperandSyntax &syntax, Value value);
  void emitCarryIn(Value carry, bool isBorrow);
  void emitCarryOut(Value carry, bool isBorrow);

  // In ArithPrinter.cpp.
  bool emitArithOp(Operation *op);
  void emitSelect(Value result, const Part &condition, ArrayRef<Part> ifTrue,
                  ArrayRef<Part> ifFalse);

  // In ControlPrinter.cpp.
  bool emitControlOp(Operation *op);
  void emitJump(BranchOpInterface branch, unsigned successor,
                bool canFallThrough);
  void emitCondBra(CondBraOp op);
  void emitBrx(BrxIdxOp op);
  void emitCall(CallOpInterface call, StringRef opcode, StringRef callee,
                ArrayRef<ParamAttr> params, StringRef declaration);
  void emitDirectCall(CallOp call);
  void emitIndirectCall(CallIndirectOp call);
  std::string declareTemporary(Type type);
  std::string getLabel(Block *block);

  ModulePrinter &module;
  FuncOp func;
  CodeWriter code;
  std::vector<std::string> declarations;
  /// The parts of each value; for a `ptx.reg`, those of its contents.
  DenseMap<Value, Parts> values;
  DenseMap<Block *, std::string> labels;
  DenseSet<Operation *> stableReads;
  DenseSet<Value> implicitCarries;
  llvm::StringSet<> claimedNames;
  SmallVector<SourceFrame> sourceFrames;
  bool hadError = false;
};

} // namespace mlir::ptx

#endif // PTX_LIB_SYNTAX_FUNCTIONPRINTER_H
