//===- Definitions.cpp - Functions and variables of a module --------------===//

#include "FunctionParser.h"
#include "Initializer.h"
#include "ModuleParser.h"
#include "PTX/Dialect/PTX/IR/Annotations.h"
#include "PTX/Dialect/PTX/IR/ControlOps.h"
#include "mlir/IR/AttrTypeSubElements.h"

using namespace mlir;
using namespace mlir::ptx;

static ParseResult emitInconsistency(Parser &parser, const Token &name,
                                     const Symbol &previous) {
  return parser.emitError(name.getLoc(),
                          "'" + name.text + "' does not match its declaration",
                          previous.getLoc(), "declared here");
}

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

/// variables ::= head declarator (`=` initializer)? (`,` ...)* `;`
ParseResult ModuleParser::parseVariables(std::optional<Linkage> linkage) {
  Token space = parser.getToken();
  Declaration head;
  if (parseDeclarationHead(parser, head))
    return failure();
  // The functions of old PTX could share what is private to a thread.
  bool isPrivate = !head.space || head.space == StateSpace::Local;
  if (head.space == StateSpace::Param ||
      (isPrivate && parser.getPlatform().version >= 30))
    return parser.emitError(space.getLoc(),
                            "a '" + space.text +
                                "' variable must be in a function");
  auto parseVariable = [&]() -> ParseResult {
    Declaration declaration = head;
    if (parseDeclarator(parser, declaration))
      return failure();
    if (head.space)
      return finishVariable(declaration, linkage, nullptr);
    Symbol reg(Symbol::Register, declaration);
    reg.isModuleRegister = true;
    return success(scopes.declare(std::move(reg)) != nullptr);
  };
  return failure(parser.parseList(parseVariable) ||
                 parser.expect(Token::Semicolon));
}

FlatSymbolRefAttr ModuleParser::getStorage(Symbol &reg) {
  if (!reg.op) {
    bodyChangedModule = true;
    auto top = OpBuilder::atBlockBegin(module.getBody());
    reg.op = VariableOp::create(top, parser.getLoc(reg.getLoc()), reg.getName(),
                                StateSpace::Local,
                                reg.declaration.asBits().getLayout(parser));
  }
  return FlatSymbolRefAttr::get(reg.op);
}

ParseResult ModuleParser::finishVariable(Declaration declaration,
                                         std::optional<Linkage> linkage,
                                         FuncOp owner) {
  StringRef name = declaration.name.text;
  if (declaration.rangeSize)
    return addRange(std::move(declaration), linkage, owner);
  if (!parser.consumeIf(Token::Equal))
    return addVariable(declaration, name, linkage, owner, nullptr);
  Initializer initializer;
  return failure(parseInitializer(parser, scopes, declaration, initializer) ||
                 addVariable(declaration, name, linkage, owner, &initializer));
}

/// A host can look up a variable that the code never uses, so all are made.
ParseResult ModuleParser::addRange(Declaration declaration,
                                   std::optional<Linkage> linkage,
                                   FuncOp owner) {
  constexpr size_t maxVariables = 65536;
  unsigned count = std::exchange(declaration.rangeSize, {}).value_or(0);
  numRangeVariables += count;
  bodyChangedModule |= owner != nullptr;
  if (numRangeVariables > maxVariables)
    return parser.emitError(declaration.name.getLoc())
           << "ranges declare more variables than the limit of "
           << maxVariables;
  for (unsigned index = 0; index < count; ++index)
    if (addVariable(declaration,
                    builder.getStringAttr(declaration.name.text + Twine(index)),
                    linkage, owner, nullptr))
      return failure();
  return success();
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

/// Whether two declarations of which one is `.extern` can be of one variable.
static bool areConsistent(const Declaration &a, const Declaration &b) {
  return a.space == b.space && a.getTypeName() == b.getTypeName() &&
         llvm::equal(a.extents, b.extents, [](int64_t first, int64_t second) {
           return first == second || first == 0 || second == 0;
         });
}

ParseResult ModuleParser::addVariable(const Declaration &declaration,
                                      StringRef name,
                                      std::optional<Linkage> linkage,
                                      FuncOp owner,
                                      const Initializer *initializer) {
  SMLoc loc = declaration.name.getLoc();
  LayoutAttr layout = declaration.getLayout(parser);
  if (!layout ||
      reserveRepetition(name.size() + (owner ? owner.getSymName().size() : 0),
                        loc))
    return failure();
  if (declaration.bank && !(linkage == Linkage::Extern && layout.isUnsized()))
    return parser.emitError(
        loc, "a bank other than 0 holds only '.extern' arrays without a size");

  // An `.extern` declaration may be repeated, or completed by a definition.
  Symbol declared(Symbol::Variable, declaration);
  declared.memberName = name;
  Symbol *symbol = owner ? nullptr : scopes.lookup({Token::Identifier, name});
  auto previous =
      dyn_cast_if_present<VariableOp>(symbol ? symbol->op : nullptr);
  if (previous && (previous.getLinkage() == Linkage::Extern ||
                   linkage == Linkage::Extern)) {
    if (!linkage || !areConsistent(declaration, symbol->declaration))
      return emitInconsistency(parser, declaration.name, *symbol);
    if (linkage == Linkage::Extern)
      return success();
    previous.erase();
    *symbol = std::move(declared);
  } else if (!(symbol = scopes.declare(std::move(declared)))) {
    return failure();
  }

  // No name in PTX has a dot, so these cannot collide with the module's.
  std::string symbolName = name.str();
  OpBuilder::InsertionGuard guard(builder);
  if (owner) {
    symbolName = (owner.getSymName() + "." + name).str();
    if (unsigned count = numHoisted[symbolName]++)
      symbolName += "." + std::to_string(count);
    builder.setInsertionPoint(owner);
  }
  auto variable = VariableOp::create(builder, parser.getLoc(loc), symbolName,
                                     *declaration.space, layout);
  variable.setLinkage(linkage);
  variable.setManaged(declaration.attributes.isManaged);
  if (declaration.attributes.unified)
    variable->setAttr(unifiedAttrName, declaration.attributes.unified);
  if (declaration.bank)
    variable->setAttr(bankAttrName,
                      builder.getI32IntegerAttr(declaration.bank));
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
    {".maxnctapersm", 1, true, {13, 0, {}, 21}},
    {".reqnctapercluster", 3, true, {78, 90}},
    {".explicitcluster", 0, true, {78, 90}},
    {".maxclusterrank", 1, true, {78, 90}},
    {".blocksareclusters", 0, true, {90, 90}},
    {".noreturn", 0, false, {64, 30}},
    {".abi_preserve", 1, false, {90, 80}},
    {".abi_preserve_control", 1, false, {90, 80}}};

static constexpr std::pair<StringLiteral, StringLiteral>
    conflictingDirectives[] = {{"maxntid", "reqntid"},
                               {"maxclusterrank", "reqnctapercluster"}};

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
    Token name = parser.consume();
    SMLoc loc = name.getLoc();
    if (directive->isForKernels != isKernel)
      return parser.emitError(loc, "'" + directive->name + "' is only for " +
                                       (isKernel ? "'.func'" : "'.entry'"));
    SmallVector<int32_t> numbers;
    if (parser.require(directive->requirement, name) ||
        parseNumbers(parser, *directive, numbers))
      return failure();
    directives.set(directive->name.drop_front(),
                   builder.getDenseI32ArrayAttr(numbers));
    for (auto [one, other] : conflictingDirectives)
      if (directives.get(one) && directives.get(other))
        return parser.emitError(loc, "a kernel cannot have both '." + one +
                                         "' and '." + other + "'");
  }
  if (directives.get("blocksareclusters") &&
      !(directives.get("reqntid") && directives.get("reqnctapercluster")))
    return parser.emitError(
        parser.getToken().getLoc(),
        "'.blocksareclusters' needs '.reqntid' and '.reqnctapercluster'");
  return success();
}

/// Checks what comes before the body or the semicolon.
static ParseResult checkHead(Parser &parser, const Token &name, bool isKernel,
                             const Signature &signature,
                             const Attributes &attributes,
                             const NamedAttrList &directives) {
  if (attributes.isManaged)
    return parser.emitError(name.getLoc(), "a function cannot be '.managed'");
  if (directives.get("noreturn") && !signature.results.empty())
    return parser.emitError(name.getLoc(),
                            "a '.noreturn' function cannot have results");
  if (isKernel && !signature.inputs.empty() &&
      parser.require({14}, name.getLoc(), "a kernel's list of parameters"))
    return failure();
  return signature.check(parser,
                         isKernel ? Signature::Kernel : Signature::Function);
}

/// function ::= (`.entry` | `.func` attributes? parameters?) name parameters?
///              tuning-directives (body | `;`)
ParseResult ModuleParser::parseFunction(std::optional<Linkage> linkage) {
  bool isKernel = parser.consume().text == ".entry";
  auto signature = std::make_shared<Signature>();
  Token name;
  NamedAttrList directives;
  Block pragmas;
  Attributes attributes;
  if ((!isKernel && (parseOptionalAttributes(parser, attributes) ||
                     parseOptionalParameters(parser, *signature, true))) ||
      parser.parseIdentifier(name, "the function's name") ||
      parseOptionalParameters(parser, *signature, false) ||
      parseTuningDirectives(directives, isKernel, &pragmas) ||
      checkHead(parser, name, isKernel, *signature, attributes, directives))
    return failure();
  bool hasBody = parser.at(Token::LBrace);
  if (hasBody && scopes.getDepth() != 0)
    return parser.emitError(
        name.getLoc(),
        "a function cannot be defined inside another; is a '}' missing?");
  // Old compilers leave out the semicolon of a declaration.
  if (!hasBody && !parser.consumeIf(Token::Semicolon) &&
      !parser.at(Token::DotWord))
    return parser.emitExpected("'{' or ';'");

  auto func = FuncOp::create(builder, parser.getLoc(name.getLoc()), name.text,
                             signature->getFunctionType(addressType));
  func.setArgAttrsAttr(signature->getArgumentAttributes(parser.getContext()));
  func.setKernel(isKernel);
  func.setLinkage(linkage);
  if (attributes.unified)
    func->setAttr(unifiedAttrName, attributes.unified);
  func.setNoreturn(directives.erase("noreturn") != nullptr);
  if (!directives.empty())
    func.setDirectivesAttr(directives.getDictionary(parser.getContext()));
  if (declareFunction(func, name, signature, hasBody))
    return failure();
  if (!hasBody || (!isKernel && !func.getLinkage()))
    func.setPrivate();
  if (hasBody && (!wantsBody || wantsBody())) {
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
  if (!symbol && !(symbol = scopes.declare(Symbol(Symbol::Function, name))))
    return failure();
  if (symbol->kind != Symbol::Function)
    return parser.emitRedefinition(name, symbol->getLoc());

  if (auto previous = cast_if_present<FuncOp>(symbol->op)) {
    if (!previous.isExternal() || (hasBody && previous.getAliasee()))
      return parser.emitRedefinition(name, symbol->getLoc());
    if (!func.getLinkage() && previous.getLinkage() != Linkage::Extern)
      func.setLinkage(previous.getLinkage());
    if (previous.getKernel() != func.getKernel() ||
        previous.getLinkage() != func.getLinkage() ||
        !signature->matches(*symbol->signature))
      return emitInconsistency(parser, name, *symbol);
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
  Token directive = parser.consume();
  Token aliasName, aliaseeName;
  if (parser.require({63, 30}, directive) ||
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
    return parser.emitRedefinition(aliasName, alias->getLoc());
  if (func == target || target.getAliasee() || target.getKernel() ||
      !alias->signature->matches(*aliasee->signature))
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
