//===- FunctionParser.h - The body of a function ----------------*- C++ -*-===//

#ifndef PTX_LIB_SYNTAX_FUNCTIONPARSER_H
#define PTX_LIB_SYNTAX_FUNCTIONPARSER_H

#include "InstructionParser.h"

namespace mlir::ptx {

class FunctionParser {
public:
  FunctionParser(ModuleParser &module, FuncOp func, Signature &signature)
      : module(module), parser(module.getParser()), scopes(module.getScopes()),
        func(func), signature(signature), builder(func.getContext()),
        operands(module, builder, *func.addEntryBlock()) {}

  /// Parses from the opening brace to the closing one, recovering from errors.
  /// The body starts with the ops of `pragmas`.
  void parseBody(Block &pragmas);

private:
  /// `@p` or `@!p`, already read.
  struct Guard {
    Value predicate;
    bool isNegated = false;
  };

  void declareParameters();
  void declareParameter(const Signature::Parameter &parameter, Value argument,
                        bool isResult);
  ParseResult parseStatement();
  ParseResult parseVariables();
  ParseResult addVariable(Declaration declaration);
  ParseResult addKernelParameter(const Declaration &declaration);

  ParseResult parseLabeled();
  void defineLabel(const Token &name);
  void keepLabelNames();
  ParseResult parseInstruction();
  ParseResult parseGuard(Guard &guard);
  ParseResult parseMnemonic(Mnemonic &mnemonic);
  void setLoc(SMLoc loc);
  /// Starts a block if the last one has ended.
  void ensureBlock();

  // Branches, in BranchParser.cpp.
  ParseResult parseBranchTargets(const Token &name);
  ParseResult parseTerminator(const Mnemonic &mnemonic, const Guard &guard);
  ParseResult parseBra(const Guard &guard, bool isUniform);
  ParseResult parseBrx(bool isUniform);
  ParseResult parseUniform(const Mnemonic &mnemonic, StringRef required,
                           bool &isUniform);
  void createCondBra(const Guard &guard, Block *taken, Block *notTaken,
                     bool isUniform);
  void createRet(bool isUniform);
  /// Adds a block to the end of the function.
  Block *createBlock() { return &func.getBody().emplaceBlock(); }

  // Calls, in CallParser.cpp.
  struct Call;
  ParseResult parseCallTargets(const Token &name);
  ParseResult parsePrototype(const Token &name);
  ParseResult parseCall(const Mnemonic &mnemonic);
  ParseResult parseCallOperands(Call &call);
  ParseResult parseIndirectDeclaration(Call &call);
  Operation *createCall(const Call &call, MutableArrayRef<Value> arguments,
                        bool isUniform);
  Value passInput(const Operand &operand,
                  const Signature::Parameter &parameter);
  Value getParamStorage(const Operand &operand,
                        const Signature::Parameter &parameter);
  ParseResult takeResult(const Operand &operand,
                         const Signature::Parameter &parameter, Value value);

  ModuleParser &module;
  Parser &parser;
  Scopes &scopes;
  FuncOp func;
  Signature &signature;
  /// Has no block after an unguarded terminator, until code or a label follows.
  OpBuilder builder;
  OperandBuilder operands;
  SmallVector<Symbol *> resultRegisters;
  /// What the latest `.loc` said.
  LocationAttr sourceFrames;
  SmallVector<std::pair<Block *, StringRef>, 0> labelNames;
};

} // namespace mlir::ptx

#endif // PTX_LIB_SYNTAX_FUNCTIONPARSER_H
