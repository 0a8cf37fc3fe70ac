//===- Declaration.cpp - Variables and parameters -------------------------===//

#include "Declaration.h"

#include "Constant.h"

using namespace mlir;
using namespace mlir::ptx;

Type Declaration::getValueType(MLIRContext *context) const {
  if (vectorWidth == 1)
    return ptx::getValueType(context, type);
  return getVectorType(context, type, vectorWidth);
}

LayoutAttr Declaration::getLayout(Parser &parser) const {
  uint64_t natural = getElementSize();
  return LayoutAttr::getChecked([&] { return parser.emitError(name.getLoc()); },
                                parser.getContext(), type, vectorWidth,
                                ArrayRef(extents),
                                std::max<uint64_t>(alignment, natural));
}

std::string Declaration::getTypeName() const {
  std::string vector =
      vectorWidth == 1 ? "" : ".v" + std::to_string(vectorWidth);
  return vector + "." + stringifyDataType(type).str();
}

/// The state space that the current token names, other than `.reg`.
static std::optional<StateSpace> getMemorySpace(const Parser &parser) {
  if (!parser.at(Token::DotWord) || parser.at(".shared::cluster"))
    return std::nullopt;
  return symbolizeStateSpace(parser.getToken().text.drop_front());
}

bool ptx::atStateSpace(const Parser &parser) {
  return parser.at(".reg") || parser.at(".tex") || getMemorySpace(parser);
}

static ParseResult parseOptionalAlignment(Parser &parser, unsigned &alignment) {
  if (!parser.consumeIf(".align"))
    return success();
  SMLoc loc = parser.getToken().getLoc();
  if (parser.parseCount(alignment, "an alignment"))
    return failure();
  if (!llvm::isPowerOf2_32(alignment))
    return parser.emitError(loc, "alignment must be a power of two");
  return success();
}

/// attributes ::= `.attribute` `(` attribute (`,` attribute)* `)`
/// attribute ::= `.managed` | `.unified` `(` integer `,` integer `)`
ParseResult ptx::parseOptionalAttributes(Parser &parser, bool &isManaged) {
  if (!parser.consumeIf(".attribute"))
    return success();
  return parser.parseList(Token::LParen, Token::RParen, [&]() -> ParseResult {
    if (parser.at(".unified"))
      return parser.emitError(parser.getToken().getLoc(),
                              "'.unified' is not supported");
    isManaged = parser.consumeIf(".managed");
    return isManaged ? success() : parser.emitExpected("'.managed'");
  });
}

static bool isDeclarable(DataType type) {
  return type <= DataType::F16 || type == DataType::F32 ||
         type == DataType::F64 || type == DataType::F16x2 || isOpaque(type);
}

/// type ::= (`.v2` | `.v4`)? fundamental-type
static ParseResult parseType(Parser &parser, Declaration &declaration) {
  if (parser.consumeIf(".v2"))
    declaration.vectorWidth = 2;
  else if (parser.consumeIf(".v4"))
    declaration.vectorWidth = 4;

  std::optional<DataType> type;
  if (parser.at(Token::DotWord))
    type = symbolizeDataType(parser.getToken().text.drop_front());
  if (!type)
    return parser.emitExpected("a type");
  Token token = parser.consume();
  if (!isDeclarable(*type))
    return parser.emitError(token.getLoc())
           << "only instructions can have the type '" << token.text
           << "'; declare '.b" << std::max(8u, getBitWidth(*type)) << "'";
  declaration.type = *type;

  if (*type == DataType::Pred && declaration.vectorWidth != 1)
    return parser.emitError(token.getLoc(), "a vector cannot hold predicates");
  if (*type == DataType::Pred && declaration.space)
    return parser.emitError(token.getLoc(), "a predicate must be a register");
  if (getBitWidth(*type) * declaration.vectorWidth > 128)
    return parser.emitError(token.getLoc(), "a vector cannot exceed 128 bits");
  if (isOpaque(*type) && declaration.space != StateSpace::Global &&
      declaration.space != StateSpace::Param)
    return parser.emitError(token.getLoc(),
                            "a '" + token.text + "' must be .global or .param");
  return success();
}

/// head ::= space attributes? alignment? type (`.ptr` space? alignment?)?
ParseResult ptx::parseDeclarationHead(Parser &parser,
                                      Declaration &declaration) {
  if (!atStateSpace(parser))
    return parser.emitExpected("a state space");
  declaration.space = getMemorySpace(parser);
  bool isOldTexture = parser.consume().text == ".tex";
  if (parseOptionalAttributes(parser, declaration.isManaged) ||
      parseOptionalAlignment(parser, declaration.alignment) ||
      parseOptionalAttributes(parser, declaration.isManaged) ||
      parseType(parser, declaration))
    return failure();
  if (isOldTexture) {
    declaration.space = StateSpace::Global;
    declaration.type = DataType::TexRef;
  }

  if (declaration.space != StateSpace::Param || !parser.consumeIf(".ptr"))
    return success();
  declaration.isPointer = true;
  declaration.pointeeSpace = getMemorySpace(parser);
  if (declaration.pointeeSpace)
    parser.consume();
  return parseOptionalAlignment(parser, declaration.pointeeAlignment);
}

/// extent ::= `[` integer? `]`
static ParseResult parseExtent(Parser &parser, Declaration &declaration) {
  SMLoc loc = parser.consume().getLoc();
  if (!declaration.space)
    return parser.emitError(loc, "a register cannot be an array");
  if (declaration.extents.size() == maxNesting)
    return parser.emitError(loc)
           << "array has more dimensions than the limit of " << maxNesting;
  int64_t &extent = declaration.extents.emplace_back(0);
  if (!parser.at(Token::RSquare) && parseIntegerExpression(parser, extent))
    return failure();
  if (extent < 0 || (extent == 0 && declaration.extents.size() > 1))
    return parser.emitError(loc, "array extents must be positive");
  return parser.expect(Token::RSquare);
}

/// declarator ::= name (`<` count `>` | extent*)
ParseResult ptx::parseDeclarator(Parser &parser, Declaration &declaration) {
  if (parser.parseIdentifier(declaration.name, "a name"))
    return failure();
  if (parser.consumeIf(Token::Less))
    return failure(parser.parseCount(declaration.rangeSize.emplace(),
                                     "the number of names") ||
                   parser.expect(Token::Greater));
  while (parser.at(Token::LSquare))
    if (parseExtent(parser, declaration))
      return failure();
  return success();
}

ParamAttr ptx::getParamAttr(Parser &parser, const Declaration &declaration,
                            bool isResult) {
  LayoutAttr layout = declaration.getLayout(parser);
  if (!layout)
    return nullptr;
  return ParamAttr::get(parser.getContext(), declaration.name.text, layout,
                        isResult, declaration.isPointer,
                        declaration.pointeeSpace, declaration.pointeeAlignment);
}

/// parameters ::= `(` (head declarator (`,` head declarator)*)? `)`
ParseResult ptx::parseOptionalParameters(Parser &parser, Signature &signature,
                                         bool areResults) {
  if (!parser.at(Token::LParen))
    return success();
  return parser.parseList(Token::LParen, Token::RParen, [&]() -> ParseResult {
    auto &[declaration, param] =
        (areResults ? signature.results : signature.inputs).emplace_back();
    if (!parser.at(".reg") && !parser.at(".param"))
      return parser.emitExpected("'.param' or '.reg'");
    if (parseDeclarationHead(parser, declaration) ||
        parseDeclarator(parser, declaration))
      return failure();
    if (declaration.rangeSize)
      return parser.emitError(declaration.name.getLoc(),
                              "a parameter cannot be a range of names");
    if (!declaration.space)
      return success();
    param = getParamAttr(parser, declaration, areResults);
    return success(param != nullptr);
  });
}

SmallVector<const Signature::Parameter *> Signature::getArguments() const {
  SmallVector<const Parameter *> arguments(llvm::make_pointer_range(inputs));
  for (const Parameter &result : results)
    if (result.param)
      arguments.push_back(&result);
  return arguments;
}

FunctionType Signature::getFunctionType(Type addressType) const {
  MLIRContext *context = addressType.getContext();
  SmallVector<Type> argumentTypes, resultTypes;
  for (const Parameter *argument : getArguments())
    argumentTypes.push_back(argument->param
                                ? addressType
                                : argument->declaration.getValueType(context));
  for (const Parameter &result : results)
    if (!result.param)
      resultTypes.push_back(result.declaration.getValueType(context));
  return FunctionType::get(context, argumentTypes, resultTypes);
}

ArrayAttr Signature::getArgumentAttributes(MLIRContext *context) const {
  SmallVector<Attribute> dictionaries;
  bool hasParam = false;
  for (const Parameter *argument : getArguments()) {
    NamedAttrList attributes;
    if (argument->param)
      attributes.set(PTXDialect::paramAttrName, argument->param);
    hasParam |= !attributes.empty();
    dictionaries.push_back(attributes.getDictionary(context));
  }
  return hasParam ? ArrayAttr::get(context, dictionaries) : nullptr;
}

bool Signature::isCompatibleWith(const Signature &other) const {
  auto areCompatible = [](const Parameter &a, const Parameter &b) {
    if (a.param && b.param)
      return a.param.getLayout().getSize() == b.param.getLayout().getSize();
    return !a.param && !b.param &&
           a.declaration.vectorWidth == b.declaration.vectorWidth &&
           getBitWidth(a.declaration.type) == getBitWidth(b.declaration.type);
  };
  return llvm::equal(inputs, other.inputs, areCompatible) &&
         llvm::equal(results, other.results, areCompatible);
}
