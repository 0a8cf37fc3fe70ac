//===- CallParser.cpp - Calls and their prototypes ------------------------===//
//
// PTX lets a register stand for a .param and the reverse. Here such an argument
// goes through an explicit ld.param or st.param, so that every call matches its
// callee exactly.
//
//===----------------------------------------------------------------------===//

#include "FunctionParser.h"
#include "PTX/Dialect/PTX/IR/ControlOps.h"

using namespace mlir;
using namespace mlir::ptx;

/// call-targets ::= `.calltargets` function (`,` function)* `;`
ParseResult FunctionParser::parseCallTargets(const Token &name) {
  Symbol list(Symbol::CallTargets, name);
  SmallVector<Attribute> callees;
  auto parseCallee = [&]() -> ParseResult {
    Token calleeName;
    if (parser.parseIdentifier(calleeName, "a function"))
      return failure();
    Symbol *callee = scopes.lookup(calleeName, Symbol::Function, "a function");
    if (!callee)
      return failure();
    if (callees.empty())
      list.signature = callee->signature;
    callees.push_back(FlatSymbolRefAttr::get(callee->op));
    return success();
  };
  if (parser.parseList(parseCallee) || parser.expect(Token::Semicolon))
    return failure();
  list.callees = builder.getArrayAttr(callees);
  return success(scopes.declare(std::move(list)) != nullptr);
}

/// prototype ::= `.callprototype` parameters? `_` parameters? directives `;`
ParseResult FunctionParser::parsePrototype(const Token &name) {
  Symbol prototype(Symbol::Prototype, name);
  prototype.signature = std::make_shared<Signature>();
  if (parseOptionalParameters(parser, *prototype.signature, true))
    return failure();
  if (!parser.consumeIf("_"))
    return parser.emitExpected("'_'");
  NamedAttrList directives;
  return failure(
      parseOptionalParameters(parser, *prototype.signature, false) ||
      prototype.signature->check(parser, Signature::Prototype) ||
      module.parseTuningDirectives(directives, /*isKernel=*/false, nullptr) ||
      parser.expect(Token::Semicolon) || !scopes.declare(std::move(prototype)));
}

struct FunctionParser::Call {
  SmallVector<Operand, 1> results;
  Operand callee;
  SmallVector<Operand, 4> inputs;
  /// The function, the prototype or the list that gives the signature.
  Symbol *declaration = nullptr;
};

/// call-operands ::= (list `,`)? callee (`,` list)? (`,` declaration)? `;`
/// list ::= `(` (operand (`,` operand)*)? `)`
ParseResult FunctionParser::parseCallOperands(Call &call) {
  auto parseList = [&](SmallVectorImpl<Operand> &list) {
    return parser.parseList(Token::LParen, Token::RParen, [&] {
      return parseOperand(parser, scopes, list.emplace_back());
    });
  };
  if (parser.at(Token::LParen) &&
      (parseList(call.results) || parser.expect(Token::Comma)))
    return failure();
  if (!parser.at(Token::Identifier))
    return parser.emitExpected("a function");
  if (Symbol *named = scopes.lookup(parser.getToken());
      named && named->kind == Symbol::Register) {
    if (parseOperand(parser, scopes, call.callee))
      return failure();
  } else {
    call.callee.loc = parser.getToken().getLoc();
    call.declaration =
        scopes.lookup(parser.consume(), Symbol::Function, "a function");
    if (!call.declaration)
      return failure();
  }
  if (parser.at(Token::Comma) && parser.peek().is(Token::LParen) &&
      (parser.expect(Token::Comma) || parseList(call.inputs)))
    return failure();

  if (call.callee.isRegister() && parseIndirectDeclaration(call))
    return failure();
  return parser.expect(Token::Semicolon);
}

/// Lets a variable that holds the addresses of functions serve as call targets.
static void describeCallTable(Symbol &table, Scopes &scopes) {
  auto variable = dyn_cast_if_present<VariableOp>(table.op);
  if (!variable || !variable.getRelocations() || table.callees)
    return;
  SmallVector<Attribute> callees;
  for (auto entry :
       variable.getRelocationsAttr().getAsRange<RelocationAttr>()) {
    Symbol *callee = scopes.lookupInModule(entry.getSymbol().getValue());
    if (!callee || callee->kind != Symbol::Function)
      continue;
    table.signature = callee->signature;
    callees.push_back(entry.getSymbol());
  }
  table.callees = ArrayAttr::get(variable.getContext(), callees);
}

ParseResult FunctionParser::parseIndirectDeclaration(Call &call) {
  Token name;
  if (!parser.consumeIf(Token::Comma))
    return parser.emitError(
        call.callee.loc,
        "a call through a register needs a prototype or a list of targets");
  if (parser.parseIdentifier(name, "a prototype or a list of targets"))
    return failure();
  call.declaration = scopes.lookup(name);
  if (!call.declaration)
    return scopes.emitUnknown(name);
  describeCallTable(*call.declaration, scopes);
  if (!call.declaration->signature ||
      call.declaration->kind == Symbol::Function)
    return parser.emitError(name.getLoc(),
                            "'" + name.text +
                                "' is not a prototype or a list of targets",
                            call.declaration->getLoc(), "declared here");
  ArrayAttr callees = call.declaration->callees;
  return module.reserveRepetition(
      callees ? callees.size() * sizeof(OpOperand) : 0, name.getLoc());
}

static bool isParamVariable(const Operand &operand) {
  return operand.symbol && operand.symbol->role != Symbol::NotParam;
}

static OperandType getOperandType(const Declaration &declaration) {
  OperandType type{declaration.type,
                   declaration.vectorWidth == 1 ? 0 : declaration.vectorWidth};
  type.allowsSink = true;

  return type;
}

/// The `.param` variable that `operand` is, or else one to pass it through.
Value FunctionParser::getParamStorage(const Operand &operand,
                                      const Signature::Parameter &parameter) {
  const Declaration &formal = parameter.declaration;
  auto emitMismatch = [&](StringRef problem) {
    (void)parser.emitError(operand.loc, problem, formal.name.getLoc(),
                           "the parameter is declared here");
    return nullptr;
  };
  if (!isParamVariable(operand)) {
    if (!formal.extents.empty())
      return emitMismatch("an array must be passed in a '.param' variable");
    return operands.createFrameVariable("temporary", StateSpace::Param,
                                        parameter.param.getLayout(),
                                        operands.getLoc());
  }
  Symbol &actual = *operand.symbol;
  if (actual.role != Symbol::Argument || operand.offset != 0 ||
      operand.isSubscripted || operand.isModified())
    return emitMismatch(
        "a '.param' argument must be a whole variable of the caller's");
  uint64_t size = parameter.param ? parameter.param.getLayout().getSize()
                                  : formal.getElementSize();
  if (actual.declaration.extents.empty() != formal.extents.empty() ||
      (size != actual.layout.getSize() && !(parameter.param && size == 0)))
    return emitMismatch(
        "this argument does not have the size of the parameter");
  if (formal.extents.empty() && formal.vectorWidth == 1 &&
      !isCompatible(actual.declaration.type, {formal.type}))
    return emitMismatch(
        "this argument does not have the type of the parameter");
  if (parameter.param && parameter.param.getLayout().getAlignment() !=
                             actual.layout.getAlignment())
    return emitMismatch(
        "this argument does not have the alignment of the parameter");
  return operands.getAddress(actual, module.getAddressType());
}

Value FunctionParser::passInput(const Operand &operand,
                                const Signature::Parameter &parameter) {
  const Declaration &formal = parameter.declaration;
  if (!parameter.param && !isParamVariable(operand))
    return operands.read(operand, getOperandType(formal));
  Value address = getParamStorage(operand, parameter);
  if (!address)
    return nullptr;
  if (isParamVariable(operand))
    return parameter.param ? address
                           : operands.load(StateSpace::Param, address, formal);
  Value value = operands.read(operand, getOperandType(formal));
  if (!value)
    return nullptr;
  operands.store(StateSpace::Param, address, formal, value);
  return address;
}

/// `value` is the call's result for a `.reg`, and its address for a `.param`.
ParseResult FunctionParser::takeResult(const Operand &operand,
                                       const Signature::Parameter &parameter,
                                       Value value) {
  const Declaration &formal = parameter.declaration;
  if (!isParamVariable(operand))
    return operands.write(operand, getOperandType(formal),
                          parameter.param
                              ? operands.load(StateSpace::Param, value, formal)
                              : value);
  if (parameter.param)
    return success();
  Value address = getParamStorage(operand, parameter);
  if (!address)
    return failure();
  operands.store(StateSpace::Param, address, formal, value);
  return success();
}

Operation *FunctionParser::createCall(const Call &call,
                                      MutableArrayRef<Value> arguments,
                                      bool isUniform) {
  const Symbol &declaration = *call.declaration;
  auto callee = dyn_cast_if_present<FuncOp>(declaration.op);
  FunctionType type =
      callee ? callee.getFunctionType()
             : declaration.signature->getFunctionType(module.getAddressType());
  for (auto [argument, argumentType] :
       llvm::zip_equal(arguments, type.getInputs()))
    argument = operands.convert(argument, argumentType);
  if (callee)
    return CallOp::create(builder, operands.getLoc(), type.getResults(),
                          callee.getSymName(), arguments, nullptr, nullptr,
                          isUniform);
  bool isWide = getBitWidth(call.callee.symbol->declaration.type) != 32;
  Value address =
      operands.read(call.callee, {isWide ? DataType::U64 : DataType::U32});
  if (!address)
    return nullptr;
  return CallIndirectOp::create(
      builder, operands.getLoc(), type.getResults(), address, arguments,
      declaration.signature->getArgumentAttributes(builder.getContext()),
      nullptr, isUniform, declaration.callees);
}

/// call ::= `call` `.uni`? call-operands
ParseResult FunctionParser::parseCall(const Mnemonic &mnemonic) {
  Call call;
  bool isUniform;
  if (parseUniform(mnemonic, "", isUniform) || parseCallOperands(call))
    return failure();
  const Signature &callee = *call.declaration->signature;
  // A last array without a size may be left out.
  bool omitsArray = callee.inputs.size() == call.inputs.size() + 1 &&
                    callee.inputs.back().param &&
                    callee.inputs.back().param.getLayout().isUnsized();
  if (call.results.size() != callee.results.size() ||
      (call.inputs.size() != callee.inputs.size() && !omitsArray))
    return parser.emitError(call.callee.loc,
                            "'" + call.declaration->getName() + "' has " +
                                Twine(callee.inputs.size()) + " inputs and " +
                                Twine(callee.results.size()) +
                                " results, not " + Twine(call.inputs.size()) +
                                " and " + Twine(call.results.size()),
                            call.declaration->getLoc(), "declared here");

  SmallVector<Value> arguments;
  for (auto [operand, parameter] : llvm::zip(call.inputs, callee.inputs))
    if (!arguments.emplace_back(passInput(operand, parameter)))
      return failure();
  if (omitsArray)
    arguments.push_back(operands.createFrameVariable(
        "omitted", StateSpace::Param,
        LayoutAttr::get(builder.getContext(), DataType::B8, 1, {1},
                        callee.inputs.back().param.getLayout().getAlignment()),
        operands.getLoc()));
  for (auto [operand, parameter] : llvm::zip(call.results, callee.results))
    if (parameter.param &&
        !arguments.emplace_back(getParamStorage(operand, parameter)))
      return failure();

  Operation *op = createCall(call, arguments, isUniform);
  if (!op)
    return failure();
  unsigned nextAddress = callee.inputs.size(), nextValue = 0;
  for (auto [operand, parameter] : llvm::zip(call.results, callee.results))
    if (takeResult(operand, parameter,
                   parameter.param ? arguments[nextAddress++]
                                   : op->getResult(nextValue++)))
      return failure();
  return success();
}
