//===- Definitions.cpp - Functions and variables of a module --------------===//

#include "FunctionParser.h"
#include "Initializer.h"
#include "ModuleParser.h"
#include "PTX/Dialect/PTX/IR/ControlOps.h"
#include "mlir/IR/AttrTypeSubElements.h"

using namespace mlir;
using namespace mlir::ptx;

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

/// variables ::= head declarator (`=` initializer)? (`,` ...)* `;`
ParseResult ModuleParser::parseVariables(std::optional<Linkage> linkage) {
  Token space = parser.getToken();
  Declaration head;
  if (parseDeclarationHead(parser, head))
    return failure();
  if (!head.space || head.space == StateSpace::Param ||
      (head.space == StateSpace::Local && platform.version >= 30))
    return parser.emitError(space.getLoc(),
                            "a '" + space.text +
                                "' variable must be in a function");
  auto parseVariable = [&]() -> ParseResult {
    Declaration declaration = head;
    return failure(parseDeclarator(parser, declaration) ||
                   finishVariable(declaration, linkage, nullptr));
  };
  return failure(parser.parseList(parseVariable) ||
                 parser.expect(Token::Semicolon));
}

ParseResult ModuleParser::finishVariable(Declaration declaration,
                                         std::optional<Linkage> linkage,
                                         FuncOp owner) {
  if (declaration.rangeSize)
    return parser.emitError(
        declaration.name.getLoc(),
        "a range of names is supported only for '.reg', '.local' and '.param'");
  if (!parser.consumeIf(Token::Equal))
    return addVariable(declaration, linkage, owner, nullptr);
  Initializer initializer;
  return failure(parseInitializer(parser, scopes, declaration, initializer) ||
                 addVariable(declaration, linkage, owner, &initializer));
}

static void setInitializer(VariableOp variable,
                           const Initializer &initializer) {
  MLIRContext *context = variable.getContext();
  if (isOpaque(variable.getLayout().getElementType()))
    variable.setFieldsAttr(initializer.fields.getDictionary(context));
  else
    variable.setInitializer(initializer.bytes);
  if (!initializer.relocations.empty())
    variable.setRelocationsAttr(
        ArrayAttr::get(context, initializer.relocations));
}

ParseResult ModuleParser::addVariable(const Declaration &declaration,
                                      std::optional<Linkage> linkage,
                                      FuncOp owner,
                                      const Initializer *initializer) {
  LayoutAttr layout = declaration.getLayout(parser);
  if (!layout)
    return failure();

  // An `.extern` declaration may be repeated, or completed by a definition.
  Symbol *symbol = owner ? nullptr : scopes.lookup(declaration.name);
  auto previous =
      dyn_cast_if_present<VariableOp>(symbol ? symbol->op : nullptr);
  if (previous && previous.getSpace() == declaration.space &&
      (previous.getLinkage() == Linkage::Extern ||
       linkage == Linkage::Extern)) {
    if (linkage == Linkage::Extern)
      return success();
    previous.erase();
    *symbol = Symbol(Symbol::Variable, declaration);
  } else if (!(symbol =
                   scopes.declare(Symbol(Symbol::Variable, declaration)))) {
    return failure();
  }

  // No name in PTX has a dot, so these cannot collide with the module's.
  std::string name = declaration.name.text.str();
  OpBuilder::InsertionGuard guard(builder);
  if (owner) {
    name = (owner.getSymName() + "." + name).str();
    if (unsigned count = numHoisted[name]++)
      name += "." + std::to_string(count);
    builder.setInsertionPoint(owner);
  }
  auto variable =
      VariableOp::create(builder, parser.getLoc(declaration.name.getLoc()),
                         name, *declaration.space, layout);
  variable.setLinkage(linkage);
  variable.setManaged(declaration.isManaged);
  if (owner)
    variable.setPrivate();
  if (initializer)
    setInitializer(variable, *initializer);
  symbol->op = variable;
  symbol->layout = layout;
  return success();
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

namespace {
struct TuningDirective {
  StringLiteral name;
  unsigned maxNumbers;
  bool isForKernels;
  Requirement requirement;
};
} // namespace

static constexpr TuningDirective tuningDirectives[] = {
    {".maxnreg", 1, true, {13}},
    {".maxntid", 3, true, {13}},
    {".reqntid", 3, true, {21}},
    {".minnctapersm", 1, true, {20}},
    {".maxnctapersm", 1, true, {13}},
    {".reqnctapercluster", 3, true, {78, 90}},
    {".explicitcluster", 0, true, {78, 90}},
    {".maxclusterrank", 1, true, {78, 90}},
    {".blocksareclusters", 0, true, {90, 90}},
    {".noreturn", 0, false, {64, 30}},
    {".abi_preserve", 1, false, {90, 80}},
    {".abi_preserve_control", 1, false, {90, 80}}};

static ParseResult parseNumbers(Parser &parser,
                                const TuningDirective &directive,
                                SmallVectorImpl<int32_t> &numbers) {
  if (directive.maxNumbers == 0)
    return success();
  return parser.parseList([&]() -> ParseResult {
    SMLoc loc = parser.getToken().getLoc();
    unsigned number;
    if (parser.parseCount(number, "a count"))
      return failure();
    if (numbers.size() == directive.maxNumbers)
      return parser.emitError(loc,
                              "too many numbers for '" + directive.name + "'");
    if (number == 0 && directive.isForKernels)
      return parser.emitError(loc, "'" + directive.name +
                                       "' needs positive numbers");
    numbers.push_back(static_cast<int32_t>(number));
    return success();
  });
}

/// tuning-directives ::= (name (count (`,` count)*)? | pragma)*
ParseResult ModuleParser::parseTuningDirectives(NamedAttrList &directives,
                                                bool isKernel, Block *pragmas) {
  while (parser.at(Token::DotWord)) {
    if (parser.at(".pragma") && pragmas) {
      OpBuilder pragmaBuilder(parser.getContext());
      pragmaBuilder.setInsertionPointToEnd(pragmas);
      if (parsePragma(pragmaBuilder))
        return failure();
      continue;
    }
    const auto *directive =
        llvm::find_if(tuningDirectives, [&](const TuningDirective &d) {
          return parser.at(d.name);
        });
    if (directive == std::end(tuningDirectives))
      break;
    SMLoc loc = parser.consume().getLoc();
    if (directive->isForKernels != isKernel)
      return parser.emitError(loc, "'" + directive->name + "' is only for " +
                                       (isKernel ? "'.func'" : "'.entry'"));
    SmallVector<int32_t> numbers;
    if (require(directive->requirement, loc, directive->name) ||
        parseNumbers(parser, *directive, numbers))
      return failure();
    directives.set(directive->name.drop_front(),
                   builder.getDenseI32ArrayAttr(numbers));
    if (directives.get("maxntid") && directives.get("reqntid"))
      return parser.emitError(
          loc, "a kernel cannot have both '.maxntid' and '.reqntid'");
  }
  return success();
}

static ParseResult checkKernelParameters(Parser &parser,
                                         const Signature &signature) {
  for (const auto &[declaration, param] : signature.inputs) {
    if (!param)
      return parser.emitError(declaration.name.getLoc(),
                              "a kernel's parameter must be '.param'");
    if (param.getLayout().isUnsized())
      return parser.emitError(declaration.name.getLoc(),
                              "a kernel's parameter must have a size");
  }
  return success();
}

/// function ::= (`.entry` | `.func` attributes? parameters?) name parameters?
///              tuning-directives (body | `;`)
ParseResult ModuleParser::parseFunction(std::optional<Linkage> linkage) {
  bool isKernel = parser.consume().text == ".entry";
  auto signature = std::make_shared<Signature>();
  Token name;
  NamedAttrList directives;
  Block pragmas;
  bool isManaged = false;
  if ((!isKernel && (parseOptionalAttributes(parser, isManaged) ||
                     parseOptionalParameters(parser, *signature, true))) ||
      parser.parseIdentifier(name, "the function's name") ||
      parseOptionalParameters(parser, *signature, false) ||
      (isKernel && checkKernelParameters(parser, *signature)) ||
      parseTuningDirectives(directives, isKernel, &pragmas))
    return failure();
  bool hasBody = parser.at(Token::LBrace);
  // Old compilers leave out the semicolon of a declaration.
  if (!hasBody && !parser.consumeIf(Token::Semicolon) &&
      !parser.at(Token::DotWord))
    return parser.emitExpected("'{' or ';'");

  auto func = FuncOp::create(builder, parser.getLoc(name.getLoc()), name.text,
                             signature->getFunctionType(addressType));
  func.setArgAttrsAttr(signature->getArgumentAttributes(parser.getContext()));
  func.setKernel(isKernel);
  func.setLinkage(linkage);
  func.setNoreturn(directives.erase("noreturn") != nullptr);
  if (!directives.empty())
    func.setDirectivesAttr(directives.getDictionary(parser.getContext()));
  if (!hasBody || (!isKernel && !linkage))
    func.setPrivate();
  if (declareFunction(func, name, signature, hasBody))
    return failure();
  if (hasBody && wantsBody()) {
    FunctionParser(*this, func, *signature).parseBody(pragmas);
  } else if (hasBody) {
    parser.skipBraces();
    auto stub = OpBuilder::atBlockEnd(func.addEntryBlock());
    TrapOp::create(stub, func.getLoc());
  }
  return success();
}

/// Makes `func` the meaning of `name`, in place of an earlier declaration.
ParseResult ModuleParser::declareFunction(FuncOp func, const Token &name,
                                          std::shared_ptr<Signature> signature,
                                          bool hasBody) {
  Symbol *symbol = scopes.lookup(name);
  if (!symbol)
    symbol = scopes.declare(Symbol(Symbol::Function, name));
  if (symbol->kind != Symbol::Function)
    return scopes.emitRedefinition(name, symbol->getLoc());

  if (auto previous = cast_if_present<FuncOp>(symbol->op)) {
    if (!previous.isExternal() || (hasBody && previous.getAliasee()))
      return scopes.emitRedefinition(name, symbol->getLoc());
    if (previous.getKernel() != func.getKernel() ||
        !signature->isCompatibleWith(*symbol->signature))
      return parser.emitError(
          name.getLoc(), "'" + name.text + "' does not match its declaration",
          symbol->getLoc(), "declared here");
    // Calls that are already built use the declaration's types.
    func.setFunctionType(previous.getFunctionType());
    func.setAliaseeAttr(previous.getAliaseeAttr());
    previous.erase();
  }
  symbol->declaration.name = name;
  symbol->op = func;
  symbol->signature = std::move(signature);
  return success();
}

/// alias ::= `.alias` name `,` name `;`
ParseResult ModuleParser::parseAlias() {
  SMLoc loc = parser.consume().getLoc();
  Token aliasName, aliaseeName;
  if (require({63, 30}, loc, ".alias") ||
      parser.parseIdentifier(aliasName, "a function") ||
      parser.expect(Token::Comma) ||
      parser.parseIdentifier(aliaseeName, "a function"))
    return failure();
  Symbol *alias = scopes.lookup(aliasName, Symbol::Function, "a function");
  Symbol *aliasee = scopes.lookup(aliaseeName, Symbol::Function, "a function");
  if (!alias || !aliasee)
    return failure();
  auto func = cast<FuncOp>(alias->op), target = cast<FuncOp>(aliasee->op);
  if (!func.isExternal() || func.getAliasee())
    return scopes.emitRedefinition(aliasName, alias->getLoc());
  if (func == target || target.getAliasee() || target.getKernel() ||
      !alias->signature->isCompatibleWith(*aliasee->signature))
    return parser.emitError(
        aliaseeName.getLoc(),
        "an alias needs another '.func' with the same parameters",
        alias->getLoc(), "the alias is declared here");
  func.setAliasee(aliaseeName.text);
  aliases[FlatSymbolRefAttr::get(func)] = func.getAliaseeAttr();
  return parser.expect(Token::Semicolon);
}

/// Makes every use of an alias a use of the function that it names.
void ModuleParser::resolveAliases() {
  if (aliases.empty())
    return;
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](FlatSymbolRefAttr symbol) -> std::optional<Attribute> {
        return aliases.lookup_or(symbol, symbol);
      });
  replacer.recursivelyReplaceElementsIn(module);
}
