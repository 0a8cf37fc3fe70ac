//===- FunctionParser.cpp - The body of a function ------------------------===//

#include "FunctionParser.h"

#include "PTX/Dialect/PTX/IR/ControlOps.h"
#include "PTX/Dialect/PTX/IR/SourceLocations.h"

using namespace mlir;
using namespace mlir::ptx;

void FunctionParser::setLoc(SMLoc loc) {
  Location inPTX = parser.getLoc(loc);
  operands.setLoc(sourceFrames ? attachSourceFrames(inPTX, sourceFrames)
                               : inPTX);
}

/// body ::= `{` (statement | body)* `}`
void FunctionParser::parseBody(Block &pragmas) {
  Block &entry = func.front();
  entry.getOperations().splice(entry.end(), pragmas.getOperations());
  builder.setInsertionPointToEnd(&entry);
  SMLoc opening = parser.consume().getLoc();
  scopes.push();
  module.getDebugInfo().beginFunction();
  // Recovery from an error may skip a label.
  unsigned numEarlierErrors = parser.getNumErrors();
  auto isIntact = [&] { return parser.getNumErrors() == numEarlierErrors; };
  declareParameters();

  // Braces past the limit are counted, so that the rest of the file makes
  // sense.
  size_t numExcessBraces = 0;
  while (scopes.getDepth() != 0 && !parser.isDone()) {
    Parser::Position start = parser.getPosition();
    if (parser.consumeIf(Token::LBrace)) {
      if (scopes.getDepth() < maxNesting)
        scopes.push();
      else if (numExcessBraces++ == 0)
        parser.emitError(start.token.getLoc())
            << "scopes nest deeper than the limit of " << maxNesting;
    } else if (parser.consumeIf(Token::RBrace)) {
      setLoc(start.token.getLoc());
      if (numExcessBraces != 0)
        --numExcessBraces;
      else
        scopes.pop(/*checksLabels=*/isIntact());
    } else if (parseStatement()) {
      parser.recover(start, /*isInFunction=*/true);
    }
  }

  if (scopes.getDepth() != 0 && parser.at(Token::End) && isIntact())
    parser.emitError(opening, "this '{' has no matching '}'");
  while (scopes.getDepth() != 0)
    scopes.pop(/*checksLabels=*/false);
  if (builder.getInsertionBlock())
    createRet(/*isUniform=*/false);
  if (!parser.hadError())
    keepLabelNames();
}

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

/// `argument` is null for a `.reg` result.
void FunctionParser::declareParameter(const Signature::Parameter &parameter,
                                      Value argument, bool isResult) {
  Symbol *symbol = scopes.declare(
      Symbol(parameter.param ? Symbol::Variable : Symbol::Register,
             parameter.declaration));
  if (!symbol)
    return;
  if (argument)
    argument.setLoc(parser.getLoc(symbol->getLoc()));
  if (parameter.param) {
    symbol->role = isResult           ? Symbol::Result
                   : func.getKernel() ? Symbol::KernelInput
                                      : Symbol::Input;
    symbol->layout = parameter.param.getLayout();
    symbol->value = argument;
  } else if (isResult) {
    resultRegisters.push_back(symbol);
  } else {
    setLoc(symbol->getLoc());
    operands.writeRegister(*symbol, argument);
  }
}

void FunctionParser::declareParameters() {
  unsigned next = signature.inputs.size();
  for (const Signature::Parameter &result : signature.results)
    declareParameter(result, result.param ? func.getArgument(next++) : Value(),
                     true);
  for (auto [input, argument] :
       llvm::zip(signature.inputs, func.getArguments()))
    declareParameter(input, argument, false);
}

/// Before PTX 1.4, a kernel declared its parameters in its body.
ParseResult FunctionParser::addKernelParameter(const Declaration &declaration) {
  ParamAttr param = getParamAttr(parser, declaration, /*isResult=*/false);
  if (!param)
    return failure();
  constexpr unsigned maxParameters = 4096;
  unsigned index = func.getNumArguments();
  if (index == maxParameters)
    return parser.emitError(declaration.name.getLoc())
           << "the body declares more parameters than the limit of "
           << maxParameters;
  if (failed(func.insertArgument(index, module.getAddressType(),
                                 builder.getDictionaryAttr(builder.getNamedAttr(
                                     PTXDialect::paramAttrName, param)),
                                 func.getLoc())))
    return failure();
  signature.inputs.push_back({declaration, param});
  declareParameter(signature.inputs.back(), func.getArgument(index), false);
  return success();
}

ParseResult FunctionParser::addVariable(Declaration declaration) {
  if (parseDeclarator(parser, declaration))
    return failure();
  std::optional<StateSpace> space = declaration.space;
  if (space && space != StateSpace::Local && space != StateSpace::Param)
    return module.finishVariable(declaration, std::nullopt, func);
  if (parser.at(Token::Equal))
    return parser.emitError(
        parser.getToken().getLoc(),
        "only .global and .const variables can have an initializer");
  SMLoc loc = declaration.name.getLoc();
  if (space == StateSpace::Param && func.getKernel() &&
      parser.getPlatform().version < 20)
    return failure(parser.require({10, 0, {}, 14}, loc,
                                  "a parameter in the kernel's body") ||
                   addKernelParameter(declaration));
  if (declaration.isPointer)
    return parser.emitError(
        loc, "only a kernel's parameter can describe what it points to");
  if (llvm::is_contained(declaration.extents, 0))
    return parser.emitError(loc, "only an .extern array can go without a size");

  Symbol symbol(space ? Symbol::Variable : Symbol::Register, declaration);
  if (space == StateSpace::Param)
    symbol.role = Symbol::Argument;
  if (space && !(symbol.layout = declaration.getLayout(parser)))
    return failure();
  return success(scopes.declare(std::move(symbol)) != nullptr);
}

/// variables ::= head declarator (`,` declarator)* `;`
ParseResult FunctionParser::parseVariables() {
  Declaration head;
  return failure(parseDeclarationHead(parser, head) || parser.parseList([&] {
    return addVariable(head);
  }) || parser.expect(Token::Semicolon));
}

//===----------------------------------------------------------------------===//
// Statements
//===----------------------------------------------------------------------===//

/// statement ::= variables | loc | pragma | labeled | instruction
ParseResult FunctionParser::parseStatement() {
  if (parser.at(Token::Identifier))
    return parser.peek().is(Token::Colon) ? parseLabeled() : parseInstruction();
  if (parser.at(Token::At))
    return parseInstruction();
  if (parser.at(".loc"))
    return module.getDebugInfo().parseLoc(sourceFrames);
  if (parser.at(".pragma")) {
    ensureBlock();
    return module.parsePragma(builder);
  }
  if (atDeclaration(parser))
    return parseVariables();
  if (parser.at(".target") || parser.at(".file") || parser.at(".extern") ||
      parser.at(".func"))
    return module.parseModuleStatementInBody();
  return parser.emitExpected("an instruction, a label or a declaration");
}

void FunctionParser::ensureBlock() {
  if (!builder.getInsertionBlock())
    builder.setInsertionPointToEnd(createBlock());
}

/// labeled ::= name `:` (branch-targets | call-targets | prototype)?
ParseResult FunctionParser::parseLabeled() {
  Token name = parser.consume();
  parser.consume();
  if (parser.consumeIf(".branchtargets"))
    return parseBranchTargets(name);
  if (parser.consumeIf(".calltargets"))
    return parseCallTargets(name);
  if (parser.consumeIf(".callprototype"))
    return parsePrototype(name);
  defineLabel(name);
  return success();
}

void FunctionParser::defineLabel(const Token &name) {
  Label *label = scopes.defineLabel(name, func.getBody());
  if (!label)
    return;
  setLoc(name.getLoc());
  if (builder.getInsertionBlock())
    BraOp::create(builder, operands.getLoc(), label->block);
  if (label->block != &func.back())
    label->block->moveBefore(&func.getBody(), func.end());
  builder.setInsertionPointToEnd(label->block);
  if (module.getDebugInfo().mayNeedLabels())
    labelNames.emplace_back(label->block, name.text);
}

/// A block has no location, so its terminator's carries the label.
void FunctionParser::keepLabelNames() {
  for (auto [block, name] : labelNames) {
    Operation *terminator = block->getTerminator();
    terminator->setLoc(
        NameLoc::get(builder.getStringAttr(name), terminator->getLoc()));
  }
}

/// guard ::= `@` `!`? (register | special-register)
ParseResult FunctionParser::parseGuard(Guard &guard) {
  parser.consume();
  guard.isNegated = parser.consumeIf(Token::Exclaim);
  Operand predicate;
  if (!parser.at(Token::Identifier) || isNamedConstant(parser.getToken()))
    return parser.emitExpected("a predicate");
  if (parseOperand(parser, scopes, predicate))
    return failure();
  OperandType type{DataType::Pred};
  type.allowsSymbol = predicate.kind == Operand::Special;
  guard.predicate = operands.read(predicate, type);
  return success(guard.predicate != nullptr);
}

/// mnemonic ::= opcode (modifier | `.const` bank)*
ParseResult FunctionParser::parseMnemonic(Mnemonic &mnemonic) {
  if (parser.parseIdentifier(mnemonic.words.emplace_back(), "an instruction"))
    return failure();
  constexpr size_t maxWords = 64;
  while (parser.at(Token::DotWord) && mnemonic.words.size() < maxWords) {
    mnemonic.words.push_back(parser.consume());
    if (mnemonic.getOpcode() == "ld" &&
        mnemonic.words.back().text == ".const" &&
        parseOptionalBank(parser, mnemonic.bank))
      return failure();
  }
  for (const Token &word : mnemonic.words)
    mnemonic.text += word.text;
  return success();
}

/// instruction ::= guard? mnemonic operands
ParseResult FunctionParser::parseInstruction() {
  ensureBlock();
  setLoc(parser.getToken().getLoc());
  Guard guard;
  Mnemonic mnemonic;
  if ((parser.at(Token::At) && parseGuard(guard)) || parseMnemonic(mnemonic))
    return failure();

  if (llvm::is_contained({"bra", "brx", "ret", "exit", "trap"},
                         mnemonic.getOpcode()))
    return parseTerminator(mnemonic, guard);
  OpBuilder::InsertionGuard restore(builder);
  if (guard.predicate) {
    auto op = GuardOp::create(builder, operands.getLoc(), guard.predicate,
                              guard.isNegated);
    builder.createBlock(&op.getRegion());
  }
  if (mnemonic.getOpcode() == "call")
    return parseCall(mnemonic);
  return parseOrdinaryInstruction(module, builder, operands, mnemonic);
}
