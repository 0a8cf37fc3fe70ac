//===- BranchParser.cpp - Instructions that end a block -------------------===//

#include "FunctionParser.h"
#include "PTX/Dialect/PTX/IR/ControlOps.h"

using namespace mlir;
using namespace mlir::ptx;

/// branch-targets ::= `.branchtargets` entry (`,` entry)* `;`
/// entry ::= label | label `<` count `>`
ParseResult FunctionParser::parseBranchTargets(const Token &name) {
  Symbol list(Symbol::BranchTargets, name);
  auto parseEntry = [&]() -> ParseResult {
    Token label;
    if (parser.parseIdentifier(label, "a label"))
      return failure();
    if (!parser.consumeIf(Token::Less)) {
      list.labels.push_back(
          &scopes.getLabel(label.text, label.getLoc(), func.getBody()));
      return success();
    }
    unsigned count;
    if (parser.parseCount(count, "the number of labels"))
      return failure();
    if (!module.reserveLabels(count))
      return parser.emitError(label.getLoc(),
                              "the file cannot define so many labels");
    if (module.reserveRepetition(uint64_t{count} * label.text.size(),
                                 label.getLoc()))
      return failure();

    for (unsigned index = 0; index < count; ++index) {
      StringRef text = builder.getStringAttr(label.text + Twine(index));
      list.labels.push_back(
          &scopes.getLabel(text, label.getLoc(), func.getBody()));
    }
    return parser.expect(Token::Greater);
  };
  return failure(parser.parseList(parseEntry) ||
                 parser.expect(Token::Semicolon) ||
                 !scopes.declare(std::move(list)));
}

/// Checks the modifiers of an instruction that takes `required` and `.uni`.
ParseResult FunctionParser::parseUniform(const Mnemonic &mnemonic,
                                         StringRef required, bool &isUniform) {
  bool takesUniform =
      mnemonic.getOpcode() != "exit" && mnemonic.getOpcode() != "trap";
  isUniform = false;
  for (const Token &word : llvm::drop_begin(mnemonic.words)) {
    if (word.text == required)
      required = {};
    else if (word.text == ".uni" && takesUniform && !isUniform)
      isUniform = true;
    else
      return parser.emitError(word.getLoc(), "'" + mnemonic.getOpcode() +
                                                 "' does not take '" +
                                                 word.text + "'");
  }
  if (!required.empty())
    return parser.emitError(mnemonic.getLoc(),
                            "'" + mnemonic.text + "' needs '" + required + "'");
  return success();
}

void FunctionParser::createCondBra(const Guard &guard, Block *taken,
                                   Block *notTaken, bool isUniform) {
  if (guard.isNegated)
    std::swap(taken, notTaken);
  CondBraOp::create(builder, operands.getLoc(), guard.predicate, taken,
                    notTaken)
      .setUni(isUniform);
}

void FunctionParser::createRet(bool isUniform) {
  SmallVector<Value> values;
  for (auto [reg, type] : llvm::zip(resultRegisters, func.getResultTypes()))
    values.push_back(operands.convert(operands.readRegister(*reg), type));
  RetOp::create(builder, operands.getLoc(), values, isUniform);
}

/// bra ::= `bra` `.uni`? label `;`
ParseResult FunctionParser::parseBra(const Guard &guard, bool isUniform) {
  Token name;
  if (parser.parseIdentifier(name, "a label") ||
      parser.expect(Token::Semicolon))
    return failure();
  Block *target =
      scopes.getLabel(name.text, name.getLoc(), func.getBody()).block;
  if (!guard.predicate) {
    BraOp::create(builder, operands.getLoc(), target).setUni(isUniform);
    builder.clearInsertionPoint();
    return success();
  }
  Block *next = createBlock();
  createCondBra(guard, target, next, isUniform);
  builder.setInsertionPointToEnd(next);
  return success();
}

/// brx ::= `brx.idx` `.uni`? index `,` branch-targets-name
ParseResult FunctionParser::parseBrx(bool isUniform) {
  Operand index;
  Token name;
  if (parseOperand(parser, scopes, index) || parser.expect(Token::Comma) ||
      parser.parseIdentifier(name, "a list of targets"))
    return failure();
  Symbol *list =
      scopes.lookup(name, Symbol::BranchTargets, "a '.branchtargets' list");
  Value value = list ? operands.read(index, {DataType::U32}) : nullptr;
  if (!value || module.reserveRepetition(
                    list->labels.size() * sizeof(BlockOperand), name.getLoc()))
    return failure();
  SmallVector<Block *> targets;
  for (Label *label : list->labels)
    targets.push_back(label->getBlock());
  BrxIdxOp::create(builder, operands.getLoc(), value,
                   SmallVector<ValueRange>(targets.size()), isUniform, targets);
  return success();
}

ParseResult FunctionParser::parseTerminator(const Mnemonic &mnemonic,
                                            const Guard &guard) {
  StringRef opcode = mnemonic.getOpcode();
  bool isUniform;
  if (parseUniform(mnemonic, opcode == "brx" ? ".idx" : "", isUniform))
    return failure();
  if (opcode == "bra")
    return parseBra(guard, isUniform);

  Block *next = nullptr;
  if (guard.predicate) {
    Block *taken = createBlock();
    next = createBlock();
    createCondBra(guard, taken, next, isUniform);
    builder.setInsertionPointToEnd(taken);
  }
  if (opcode == "ret")
    createRet(isUniform);
  else if (opcode == "exit")
    ExitOp::create(builder, operands.getLoc());
  else if (opcode == "trap")
    TrapOp::create(builder, operands.getLoc());
  else if (parser.require({60, 30}, mnemonic.getLoc(), "'brx.idx'") ||
           parseBrx(isUniform))
    return failure();

  if (next)
    builder.setInsertionPointToEnd(next);
  else
    builder.clearInsertionPoint();
  return parser.expect(Token::Semicolon);
}
