//===- ModuleFunctions.cpp - Parses function heads and aliases ------------===//

#include "FunctionParser.h"
#include "ModuleParser.h"
#include "PTX/Dialect/PTX/IR/Annotations.h"
#include "PTX/Dialect/PTX/IR/ControlOps.h"
#include "mlir/IR/AttrTypeSubElements.h"

using namespace mlir;
using namespace mlir::ptx;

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
      return emitInconsistency(name, *symbol);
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
  // A function can become an alias itself, but only after it is an aliasee.
  for (auto &[alias, aliasee] : llvm::reverse(aliases))
    if (FlatSymbolRefAttr next = aliases.lookup(aliasee))
      aliasee = next;
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](FlatSymbolRefAttr symbol) -> std::optional<Attribute> {
        FlatSymbolRefAttr aliasee = aliases.lookup(symbol);
        return aliasee ? aliasee : symbol;
      });
  replacer.recursivelyReplaceElementsIn(module);
}
