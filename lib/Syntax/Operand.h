//===- Operand.h - Operands as they are written -----------------*- C++ -*-===//

#ifndef PTX_LIB_SYNTAX_OPERAND_H
#define PTX_LIB_SYNTAX_OPERAND_H

#include "Constant.h"
#include "PTX/Dialect/PTX/IR/InstructionSyntax.h"
#include "Scopes.h"

namespace mlir::ptx {

struct Operand {
  enum Kind { Name, Special, Literal, Sink, List } kind = Name;
  OperandPosition position = OperandPosition::Plain;
  SMLoc loc;

  /// For a Name or a Special.
  Token name;
  Symbol *symbol = nullptr;
  SpecialRegister special = SpecialRegister::Tid;
  /// The number in `%envreg3`.
  unsigned specialIndex = 0;
  /// `.x` or `.r`, and the like.
  std::optional<unsigned> member;
  /// `.b0` or `.h10`, and the like; empty if there is none.
  StringRef selector;
  bool isInverted = false;
  bool isNegated = false;
  /// The bytes in `name+offset`, or what the constant in `name[i]` amounts to.
  int64_t offset = 0;
  bool isSubscripted = false;
  /// The address is followed by `.unified`.
  bool isUnified = false;

  Constant literal;
  /// The elements of a List, or the register in `name[register]`.
  std::vector<Operand> elements;

  /// Whether it has a `!`, a `-` or a selector.
  bool isModified() const {
    return isInverted || isNegated || !selector.empty();
  }
  bool isRegister() const { return symbol && symbol->kind == Symbol::Register; }
  bool isPredicate() const {
    return isRegister() && symbol->declaration.type == DataType::Pred;
  }
};

/// Parses one operand that has no square brackets around it.
ParseResult parseOperand(Parser &parser, Scopes &scopes, Operand &operand);

/// Parses the operands of an instruction, and its semicolon. The parts of
/// `d|p` and `[a, b]` are operands of their own.
ParseResult parseOperands(Parser &parser, Scopes &scopes,
                          SmallVectorImpl<Operand> &operands);

} // namespace mlir::ptx

#endif // PTX_LIB_SYNTAX_OPERAND_H
