//===- FunctionParser.cpp - The body of a function ------------------------===//

#include "FunctionParser.h"

#include "PTX/Dialect/PTX/IR/ControlOps.h"

using namespace mlir;
using namespace mlir::ptx;

void FunctionParser::setLoc(SMLoc loc) {
  Location inPTX = parser.getLoc(loc);
  operands.setLoc(sourceLoc ? attachSourceLocation(inPTX, sourceLoc) : inPTX);
}

/// body ::= `{` (statement | body)* `}`
void FunctionParser::parseBody(Block &pragmas) {
  Block &entry = func.front();
  entry.getOperations().splice(entry.end(), pragmas.getOperations());
  builder.setInsertionPointToEnd(&entry);
  SMLoc opening = parser.consume().getLoc();
  scopes.push();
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
        scopes.pop();
    } else if (parseStatement()) {
      parser.recover(start, /*isInFunction=*/true);
    }
  }

  if (scopes.getDepth() != 0 && parser.at(Token::End) && !parser.hadError())
    parser.emitError(opening, "this '{' has no matching '}'");
  while (scopes.getDepth() != 0)
    scopes.pop();
  if (builder.getInsertionBlock())
    createRet(/*isUniform=*/false);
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

/// Before PTX 2.0, a kernel could declare its parameters in its body.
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
  if (space == StateSpace::Param && func.getKernel() &&
      module.getPlatform().version < 20)
    return addKernelParameter(declaration);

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
    return parseLoc();
  if (parser.at(".file"))
    return module.parseFile();
  if (parser.at(".pragma")) {
    ensureBlock();
    return module.parsePragma(builder);
  }
  if (atStateSpace(parser))
    return parseVariables();
  return parser.emitExpected("an instruction, a label or a declaration");
}

void FunctionParser::ensureBlock() {
  if (!builder.getInsertionBlock())
    builder.setInsertionPointToEnd(createBlock());
}

/// loc ::= `.loc` position (`,` `function_name` label (`+` offset)?
///                          `,` `inlined_at` position)?
/// position ::= file line column
ParseResult FunctionParser::parseLoc() {
  parser.consume();
  unsigned file, line, column;
  auto parsePosition = [&] {
    return failure(parser.parseCount(file, "a file number") ||
                   parser.parseCount(line, "a line") ||
                   parser.parseCount(column, "a column"));
  };
  if (failed(parsePosition()))
    return failure();
  StringAttr fileName = module.getSourceFile(file);
  sourceLoc =
      fileName ? FileLineColLoc::get(fileName, line, column) : FileLineColLoc();
  if (!parser.consumeIf(Token::Comma))
    return success();

  if (!parser.consumeIf("function_name"))
    return parser.emitExpected("'function_name'");
  if (!parser.consumeIf(Token::Identifier) && !parser.consumeIf(Token::DotWord))
    return parser.emitExpected("a label");
  unsigned offset;
  if ((parser.consumeIf(Token::Plus) &&
       parser.parseCount(offset, "an offset")) ||
      parser.expect(Token::Comma))
    return failure();
  if (!parser.consumeIf("inlined_at"))
    return parser.emitExpected("'inlined_at'");
  return parsePosition();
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
  Label &label = scopes.getLabel(name.text, name.getLoc(), func.getBody());
  if (label.definition.isValid()) {
    (void)scopes.emitRedefinition(name, label.definition);
    return;
  }
  label.definition = name.getLoc();
  setLoc(name.getLoc());
  if (builder.getInsertionBlock())
    BraOp::create(builder, operands.getLoc(), label.block);
  if (label.block != &func.back())
    label.block->moveBefore(&func.getBody(), func.end());
  builder.setInsertionPointToEnd(label.block);
}

/// guard ::= `@` `!`? register
ParseResult FunctionParser::parseGuard(Guard &guard) {
  parser.consume();
  guard.isNegated = parser.consumeIf(Token::Exclaim);
  Operand predicate;
  if (parser.parseIdentifier(predicate.name, "a predicate"))
    return failure();
  predicate.loc = predicate.name.getLoc();
  predicate.symbol =
      scopes.lookup(predicate.name, Symbol::Register, "a register");
  if (predicate.symbol)
    guard.predicate = operands.read(predicate, {DataType::Pred});
  return success(guard.predicate != nullptr);
}

/// instruction ::= guard? opcode modifier* operands
ParseResult FunctionParser::parseInstruction() {
  ensureBlock();
  setLoc(parser.getToken().getLoc());
  Guard guard;
  Mnemonic mnemonic;
  if ((parser.at(Token::At) && parseGuard(guard)) ||
      parser.parseIdentifier(mnemonic.words.emplace_back(), "an instruction"))
    return failure();
  constexpr size_t maxWords = 64;
  while (parser.at(Token::DotWord) && mnemonic.words.size() < maxWords)
    mnemonic.words.push_back(parser.consume());
  for (const Token &word : mnemonic.words)
    mnemonic.text += word.text;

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
