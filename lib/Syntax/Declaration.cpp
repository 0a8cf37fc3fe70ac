//===- Declaration.cpp - Variables and parameters -------------------------===//

#include "Declaration.h"

#include "Constant.h"
#include "PTX/Dialect/PTX/IR/Annotations.h"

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

Declaration Declaration::asBits() const {
  Declaration bits = *this;
  bits.type = getBitsType(getBitWidth(type)).value_or(DataType::B8);
  return bits;
}

/// The state space that the current token names, other than `.reg`.
static std::optional<StateSpace> getMemorySpace(const Parser &parser) {
  if (!parser.at(Token::DotWord) || parser.at(".shared::cluster"))
    return std::nullopt;
  return symbolizeStateSpace(parser.getToken().text.drop_front());
}

bool ptx::atDeclaration(const Parser &parser) {
  return parser.at(".reg") || parser.at(".tex") || parser.at(".align") ||
         getMemorySpace(parser);
}

/// alignments ::= (`.align` count)*
static ParseResult parseAlignments(Parser &parser, unsigned &largest) {
  while (parser.consumeIf(".align")) {
    SMLoc loc = parser.getToken().getLoc();
    unsigned alignment;
    if (parser.parseCount(alignment, "an alignment"))
      return failure();
    if (!llvm::isPowerOf2_32(alignment))
      return parser.emitError(loc, "alignment must be a power of two");
    largest = std::max(largest, alignment);
  }
  return success();
}

/// bank ::= `[` count `]`
ParseResult ptx::parseOptionalBank(Parser &parser, unsigned &bank) {
  SMLoc loc = parser.getToken().getLoc();
  if (!parser.consumeIf(Token::LSquare))
    return success();
  if (parser.require({15, 0, {}, 22}, loc, "a constant bank") ||
      parser.parseCount(bank, "a bank"))
    return failure();
  if (bank > lastBank)
    return parser.emitError(loc) << "the last constant bank is " << lastBank;
  return parser.expect(Token::RSquare);
}

/// attribute ::= `.managed` | `.unified` `(` integer `,` integer `)`
static ParseResult parseAttribute(Parser &parser, Attributes &attributes) {
  Token name = parser.getToken();
  if (parser.consumeIf(".managed")) {
    attributes.isManaged = true;
    return parser.require({40, 30}, name);
  }
  if (!parser.consumeIf(".unified"))
    return parser.emitExpected("'.managed' or '.unified'");
  int64_t upper, lower;
  if (parser.require({80, 90}, name) || parser.expect(Token::LParen) ||
      parseIntegerExpression(parser, upper) || parser.expect(Token::Comma) ||
      parseIntegerExpression(parser, lower))
    return failure();
  attributes.unified =
      DenseI64ArrayAttr::get(parser.getContext(), {upper, lower});
  return parser.expect(Token::RParen);
}

/// attributes ::= `.attribute` `(` attribute (`,` attribute)* `)`
ParseResult ptx::parseOptionalAttributes(Parser &parser,
                                         Attributes &attributes) {
  if (!parser.consumeIf(".attribute"))
    return success();
  return parser.parseList(Token::LParen, Token::RParen,
                          [&] { return parseAttribute(parser, attributes); });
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
  if (declaration.space == StateSpace::Param &&
      (declaration.vectorWidth != 1 || *type == DataType::F16x2))
    return parser.emitError(
        token.getLoc(),
        "a '.param' cannot be a vector; declare an array of bytes");
  if (*type == DataType::SamplerRef &&
      !parser.findTargetWord("texmode_independent").isValid())
    return parser.emitError(token.getLoc(),
                            "a sampler needs '.target texmode_independent'");
  return failure(isOpaque(*type) && parser.require({15}, token));
}

/// pointee ::= (`.ptr` space?)? alignments
static ParseResult parsePointee(Parser &parser, Declaration &declaration) {
  declaration.isPointer = parser.at(".ptr") || parser.at(".align");
  if (parser.consumeIf(".ptr") && !parser.at(".param"))
    declaration.pointeeSpace = getMemorySpace(parser);
  if (declaration.pointeeSpace)
    parser.consume();
  return parseAlignments(parser, declaration.pointeeAlignment);
}

/// head ::= alignments space bank? attributes? alignments attributes? type
/// pointee
ParseResult ptx::parseDeclarationHead(Parser &parser,
                                      Declaration &declaration) {
  if (parseAlignments(parser, declaration.alignment))
    return failure();
  if (!atDeclaration(parser))
    return parser.emitExpected("a state space");
  declaration.space = getMemorySpace(parser);
  Token space = parser.consume();
  Attributes &attributes = declaration.attributes;
  if ((declaration.space == StateSpace::Const &&
       parseOptionalBank(parser, declaration.bank)) ||
      parseOptionalAttributes(parser, attributes) ||
      parseAlignments(parser, declaration.alignment) ||
      parseOptionalAttributes(parser, attributes) ||
      parseType(parser, declaration))
    return failure();
  if ((attributes.isManaged || attributes.unified) &&
      declaration.space != StateSpace::Global)
    return parser.emitError(space.getLoc(),
                            "only a '.global' variable can have attributes");
  if (space.text == ".tex") {
    declaration.space = StateSpace::Global;
    declaration.type = DataType::TexRef;
    return parser.require({10, 0, {}, 15}, space);
  }
  return failure(declaration.space == StateSpace::Param &&
                 parsePointee(parser, declaration));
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
    if (!parser.at(".reg") && !parser.at(".param") && !parser.at(".align"))
      return parser.emitExpected("'.param' or '.reg'");
    if (parseDeclarationHead(parser, declaration) ||
        parseDeclarator(parser, declaration))
      return failure();
    if (declaration.rangeSize)
      return parser.emitError(declaration.name.getLoc(),
                              "a parameter cannot be a range of names");
    if (!declaration.space)
      return success();
    if (declaration.space != StateSpace::Param)
      return parser.emitError(declaration.name.getLoc(),
                              "a parameter must be '.param' or '.reg'");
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

bool Signature::matches(const Signature &other) const {
  auto areSame = [](const Parameter &a, const Parameter &b) {
    if (a.param && b.param)
      return a.param.getLayout() == b.param.getLayout();
    return !a.param && !b.param &&
           a.declaration.getTypeName() == b.declaration.getTypeName();
  };
  return llvm::equal(inputs, other.inputs, areSame) &&
         llvm::equal(results, other.results, areSame);
}

/// Why `owner` cannot have the parameter; empty if it can.
static StringRef checkParameter(const Signature::Parameter &parameter,
                                Signature::Owner owner, bool isLastInput) {
  const auto &[declaration, param] = parameter;
  bool isUnsized = param && param.getLayout().isUnsized();
  if (owner == Signature::Kernel) {
    if (!param)
      return "a kernel's parameter must be '.param'";
    return isUnsized ? "a kernel's parameter must have a size" : "";
  }
  if (isUnsized && !isLastInput)
    return "only the last input can be an array without a size";
  if (owner == Signature::Prototype)
    return {};
  if (declaration.isPointer)
    return "only a kernel's parameter can describe what it points to";
  if (isOpaque(declaration.type))
    return "only a kernel can take a texture, a sampler or a surface";
  return declaration.name.text == "_" ? "'_' cannot be a name" : "";
}

ParseResult Signature::check(Parser &parser, Owner owner) const {
  for (const Parameter &parameter :
       llvm::concat<const Parameter>(results, inputs)) {
    StringRef problem = checkParameter(
        parameter, owner, !inputs.empty() && &parameter == &inputs.back());
    if (parameter.param && parameter.param.getIsResult() && results.size() > 1)
      problem = "several results must all be '.reg'";
    if (!problem.empty())
      return parser.emitError(parameter.declaration.name.getLoc(), problem);
  }
  return success();
}
