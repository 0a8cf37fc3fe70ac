//===- Operand.cpp - Operands as they are written -------------------------===//

#include "Operand.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::ptx;

/// Recognizes names such as `%tid`, `%envreg3` and `%pm2_64`.
static bool findSpecialRegister(StringRef name, Operand &operand) {
  if (!name.consume_front("%"))
    return false;
  std::optional<SpecialRegister> special = symbolizeSpecialRegister(name);
  if (special && getInfo(*special).setSize != 0)
    return false;
  if (!special) {
    StringRef stem = name.take_until(llvm::isDigit);
    StringRef rest = name.drop_front(stem.size());
    if (rest.consumeInteger(10, operand.specialIndex))
      return false;
    special = symbolizeSpecialRegister((stem.rtrim('_') + rest).str());
    if (!special || operand.specialIndex >= getInfo(*special).setSize)
      return false;
  }
  operand.kind = Operand::Special;
  operand.special = *special;
  return true;
}

/// member ::= `.x` | `.y` | `.z` | `.w` | `.r` | `.g` | `.b` | `.a`
static ParseResult parseMember(Parser &parser, Operand &operand) {
  Token token = parser.consume();
  unsigned width =
      operand.isRegister() ? operand.symbol->declaration.vectorWidth : 1;
  if (operand.kind == Operand::Special && getInfo(operand.special).isVector)
    width = 4;
  size_t index = StringRef("xyzwrgba").find(token.text.back());
  if (width != 1 && index != StringRef::npos && index % 4 < width) {
    operand.member = index % 4;
    return success();
  }
  InFlightDiagnostic error = parser.emitError(token.getLoc())
                             << "'" << operand.name.text << "' has no member '"
                             << token.text << "'";
  if (operand.symbol)
    error.attachNote(parser.getLoc(operand.symbol->getLoc()))
        << "declared here";
  return error;
}

static ParseResult parseName(Parser &parser, Scopes &scopes, Operand &operand) {
  operand.loc = parser.getToken().getLoc();
  operand.name = parser.consume();
  operand.symbol = scopes.lookup(operand.name);
  if (!operand.symbol && !findSpecialRegister(operand.name.text, operand))
    return scopes.emitUnknown(operand.name);
  if (parser.at(Token::DotWord) && parser.getToken().text.size() == 2 &&
      parseMember(parser, operand))
    return failure();
  // A directive on the next line is not a selector; a semicolon is missing.
  StringRef text = parser.getToken().text;
  if (parser.at(Token::DotWord) && text.size() > 2 && llvm::isDigit(text[2]))
    operand.selector = parser.consume().text;
  if (!operand.member && parser.consumeIf(Token::Plus))
    return parseIntegerExpression(parser, operand.offset);
  return success();
}

static bool isName(const Token &token) {
  return token.is(Token::Identifier) && !isNamedConstant(token);
}

/// subscript ::= `[` (constant-expression | register (`+`
/// constant-expression)?) `]`
static ParseResult parseSubscript(Parser &parser, Scopes &scopes,
                                  Operand &operand) {
  SMLoc loc = parser.consume().getLoc();
  if (!operand.symbol || operand.symbol->kind != Symbol::Variable)
    return parser.emitError(loc,
                            "only a variable in memory can have a subscript");
  int64_t index;
  if (isName(parser.getToken())) {
    Operand &variablePart = operand.elements.emplace_back();
    if (parseName(parser, scopes, variablePart))
      return failure();
    index = std::exchange(variablePart.offset, 0);
  } else if (parseIntegerExpression(parser, index)) {
    return failure();
  }
  operand.isSubscripted = true;
  operand.offset =
      static_cast<int64_t>(operand.symbol->declaration.getElementSize() *
                           static_cast<uint64_t>(index));
  return parser.expect(Token::RSquare);
}

/// scalar ::= `_` | [!-]? name member? selector? (`+` offset | subscript)?
///          | constant-expression
static ParseResult parseScalar(Parser &parser, Scopes &scopes,
                               Operand &operand) {
  operand.loc = parser.getToken().getLoc();
  if (parser.consumeIf("_")) {
    operand.kind = Operand::Sink;
    return success();
  }
  if ((parser.at(Token::Exclaim) || parser.at(Token::Minus)) &&
      isName(parser.peek()))
    (parser.consume().is(Token::Exclaim) ? operand.isInverted
                                         : operand.isNegated) = true;
  if (!isName(parser.getToken())) {
    operand.kind = Operand::Literal;
    return parseConstantExpression(parser, operand.literal);
  }
  if (parseName(parser, scopes, operand))
    return failure();
  if (parser.at(Token::LSquare) && operand.offset == 0 &&
      operand.position == OperandPosition::Plain)
    return parseSubscript(parser, scopes, operand);
  return success();
}

/// operand ::= scalar | `{` scalar (`,` scalar)* `}`
ParseResult ptx::parseOperand(Parser &parser, Scopes &scopes,
                              Operand &operand) {
  if (!parser.at(Token::LBrace))
    return parseScalar(parser, scopes, operand);
  operand.kind = Operand::List;
  operand.loc = parser.consume().getLoc();
  auto parseElement = [&]() -> ParseResult {
    Operand &element = operand.elements.emplace_back();
    if (parseScalar(parser, scopes, element))
      return failure();
    if (element.offset != 0)
      return parser.emitError(element.loc, "an element cannot have an offset");
    return success();
  };
  return failure(parser.parseList(parseElement) ||
                 parser.expect(Token::RBrace));
}

/// operands ::= (group (`,` group)*)? `;`
/// group ::= operand (`|` operand)? | `[` operand (`,` operand)* `]`
/// `.unified`?
ParseResult ptx::parseOperands(Parser &parser, Scopes &scopes,
                               SmallVectorImpl<Operand> &operands) {
  auto parseAt = [&](OperandPosition position) {
    operands.emplace_back().position = position;
    return parseOperand(parser, scopes, operands.back());
  };
  auto parsePair = [&]() -> ParseResult {
    if (parseAt(OperandPosition::Plain))
      return failure();
    if (!parser.consumeIf(Token::Bar))
      return success();
    if (operands.back().kind == Operand::Sink && parser.at("_"))
      return parser.emitExpected("a register");
    return parseAt(OperandPosition::AfterBar);
  };
  auto parseGroup = [&]() -> ParseResult {
    if (!parser.consumeIf(Token::LSquare))
      return parsePair();
    if (parseAt(OperandPosition::Address))
      return failure();
    if (parser.at(Token::Minus))
      return parser.emitError(
          parser.getToken().getLoc(),
          "a negative offset is written '+-', as in '[p+-4]'");
    while (parser.consumeIf(Token::Comma))
      if (parseAt(OperandPosition::InBrackets))
        return failure();
    if (parser.expect(Token::RSquare))
      return failure();
    operands.back().isUnified = parser.consumeIf(".unified");
    return success();
  };
  return failure(
      (!parser.at(Token::Semicolon) && parser.parseList(parseGroup)) ||
      parser.expect(Token::Semicolon));
}
