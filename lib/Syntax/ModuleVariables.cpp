//===- ModuleVariables.cpp - Parses the variables of a module -------------===//

#include "Initializer.h"
#include "ModuleParser.h"
#include "PTX/Dialect/PTX/IR/Annotations.h"

using namespace mlir;
using namespace mlir::ptx;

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
      return emitInconsistency(declaration.name, *symbol);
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
