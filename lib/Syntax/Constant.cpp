//===- Constant.cpp - Literals and constant expressions -------------------===//

#include "Constant.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::ptx;

uint64_t Constant::getFloatBits(unsigned width) const {
  // ptxas does not convert a Single that is used as a double: it pads it.
  if (kind == Single || width == 64)
    return bits;
  APFloat value(APFloat::IEEEdouble(), APInt(64, bits));
  bool losesInfo;
  value.convert(APFloat::IEEEsingle(), APFloat::rmNearestTiesToEven,
                &losesInfo);
  return value.bitcastToAPInt().getZExtValue();
}

/// hex-float ::= `0` [fF] hex-digit{8} | `0` [dD] hex-digit{16}
static ParseResult parseHexFloat(Parser &parser, const Token &token,
                                 Constant &result) {
  bool isSingle = token.text.starts_with_insensitive("0f");
  unsigned numDigits = isSingle ? 8 : 16;
  StringRef digits = token.text.drop_front(2);
  result.kind = isSingle ? Constant::Single : Constant::Double;
  if (digits.size() != numDigits || digits.getAsInteger(16, result.bits))
    return parser.emitError(token.getLoc())
           << "'" << token.text.take_front(2) << "' must be followed by "
           << numDigits << " hexadecimal digits";
  return success();
}

static ParseResult parseDecimalFloat(Parser &parser, const Token &token,
                                     Constant &result) {
  APFloat value(APFloat::IEEEdouble());
  if (!llvm::isDigit(token.text.back()) && token.text.back() != '.')
    return parser.emitError(token.getLoc(),
                            "a floating-point literal must end with a digit");
  llvm::Expected<APFloat::opStatus> status =
      value.convertFromString(token.text, APFloat::rmNearestTiesToEven);
  if (llvm::errorToBool(status.takeError()))
    return parser.emitError(token.getLoc(), "invalid floating-point literal");
  if (value.isInfinity())
    return parser.emitError(token.getLoc(),
                            "floating-point literal is too large");
  result = Constant::get(value.convertToDouble());
  return success();
}

/// integer ::= (`0` [xX] hex-digit+ | `0` [bB] bit+ | `0` octal* | decimal)
/// `U`?
static ParseResult parseInteger(Parser &parser, const Token &token,
                                Constant &result) {
  StringRef digits = token.text;
  bool hasSuffix = digits.consume_back("U");
  unsigned radix = digits.starts_with("0") ? 8 : 10;
  if (digits.consume_front_insensitive("0x"))
    radix = 16;
  else if (digits.consume_front_insensitive("0b"))
    radix = 2;
  if (digits.empty())
    return parser.emitError(token.getLoc(), "integer literal has no digits");
  for (const char &digit : digits)
    if (llvm::hexDigitValue(digit) >= radix)
      return parser.emitError(SMLoc::getFromPointer(&digit))
             << "'" << StringRef(&digit, 1) << "' is not a digit in base "
             << radix;
  if (digits.getAsInteger(radix, result.bits))
    return parser.emitError(token.getLoc(),
                            "integer literal does not fit in 64 bits");
  result.kind = hasSuffix || !llvm::isUInt<63>(result.bits) ? Constant::Unsigned
                                                            : Constant::Signed;
  return success();
}

ParseResult ptx::parseLiteral(Parser &parser, Constant &result) {
  constexpr size_t maxLength = 2000;
  Token token = parser.consume();
  StringRef text = token.text;
  if (text.size() > maxLength)
    return parser.emitError(token.getLoc())
           << "literal is longer than the limit of " << maxLength
           << " characters";
  if (text.starts_with_insensitive("0f") || text.starts_with_insensitive("0d"))
    return parseHexFloat(parser, token, result);
  StringRef afterDigits = text.drop_while(llvm::isDigit);
  if (afterDigits.starts_with(".") || afterDigits.starts_with_insensitive("e"))
    return parseDecimalFloat(parser, token, result);
  return parseInteger(parser, token, result);
}

/// How tightly a binary operator binds; 0 for any other token.
static unsigned getPrecedence(Token::Kind kind) {
  switch (kind) {
  case Token::Star:
  case Token::Slash:
  case Token::Percent:
    return 10;
  case Token::Plus:
  case Token::Minus:
    return 9;
  case Token::LessLess:
  case Token::GreaterGreater:
    return 8;
  case Token::Less:
  case Token::Greater:
  case Token::LessEqual:
  case Token::GreaterEqual:
    return 7;
  case Token::EqualEqual:
  case Token::ExclaimEqual:
    return 6;
  case Token::Amp:
    return 5;
  case Token::Caret:
    return 4;
  case Token::Bar:
    return 3;
  case Token::AmpAmp:
    return 2;
  case Token::BarBar:
    return 1;
  default:
    return 0;
  }
}

static Constant makeBool(bool value) { return {Constant::Signed, value}; }

template <typename T>
static std::optional<Constant> compare(Token::Kind op, T lhs, T rhs) {
  switch (op) {
  case Token::Less:
    return makeBool(lhs < rhs);
  case Token::Greater:
    return makeBool(lhs > rhs);
  case Token::LessEqual:
    return makeBool(lhs <= rhs);
  case Token::GreaterEqual:
    return makeBool(lhs >= rhs);
  case Token::EqualEqual:
    return makeBool(lhs == rhs);
  case Token::ExclaimEqual:
    return makeBool(lhs != rhs);
  default:
    return std::nullopt;
  }
}

static std::optional<Constant> applyToDoubles(Token::Kind op, double lhs,
                                              double rhs) {
  switch (op) {
  case Token::Plus:
    return Constant::get(lhs + rhs);
  case Token::Minus:
    return Constant::get(lhs - rhs);
  case Token::Star:
    return Constant::get(lhs * rhs);
  case Token::Slash:
    return Constant::get(lhs / rhs);
  default:
    return compare(op, lhs, rhs);
  }
}

/// The usual arithmetic conversions.
static Constant::Kind getCommonKind(Constant lhs, Constant rhs) {
  return rhs.kind == Constant::Unsigned ? rhs.kind : lhs.kind;
}

static std::optional<Constant> applyToIntegers(Token::Kind op, Constant lhs,
                                               Constant rhs) {
  Constant::Kind kind = getCommonKind(lhs, rhs);
  uint64_t a = lhs.bits, b = rhs.bits;
  switch (op) {
  case Token::Plus:
    return Constant{kind, a + b};
  case Token::Minus:
    return Constant{kind, a - b};
  case Token::Star:
    return Constant{kind, a * b};
  case Token::Slash:
    return Constant{kind, kind == Constant::Signed
                              ? APInt(64, a).sdiv(APInt(64, b)).getZExtValue()
                              : a / b};
  case Token::Percent:
    return Constant{Constant::Unsigned, a % b};
  case Token::LessLess:
    return Constant{lhs.kind, a << b % 64};
  case Token::GreaterGreater:
    return Constant{lhs.kind, lhs.kind == Constant::Signed
                                  ? APInt(64, a).ashr(b % 64).getZExtValue()
                                  : a >> b % 64};
  case Token::Amp:
    return Constant{kind, a & b};
  case Token::Caret:
    return Constant{kind, a ^ b};
  case Token::Bar:
    return Constant{kind, a | b};
  case Token::AmpAmp:
    return makeBool(a && b);
  case Token::BarBar:
    return makeBool(a || b);
  default:
    return kind == Constant::Signed ? compare<int64_t>(op, a, b)
                                    : compare(op, a, b);
  }
}

namespace {
class ExpressionParser {
public:
  explicit ExpressionParser(Parser &parser) : parser(parser) {}

  ParseResult parseConditional(Constant &result);

private:
  ParseResult parseBinary(Constant &result, unsigned leastPrecedence);
  ParseResult parseUnary(Constant &result);
  ParseResult parseParenthesized(Constant &result);
  ParseResult applyBinary(const Token &op, Constant &lhs, Constant rhs);
  ParseResult emitMismatch(const Token &op) {
    return parser.emitError(
        op.getLoc(), "'" + op.text + "' cannot take constants of these types");
  }

  Parser &parser;
  unsigned depth = 0;
};
} // namespace

/// conditional ::= binary (`?` conditional `:` conditional)?
ParseResult ExpressionParser::parseConditional(Constant &result) {
  if (parseBinary(result, 1))
    return failure();
  if (!parser.at(Token::Question))
    return success();
  llvm::SaveAndRestore nested(depth, depth + 1);
  Token op = parser.consume();
  Constant ifTrue, ifFalse;
  if (parseConditional(ifTrue) || parser.expect(Token::Colon) ||
      parseConditional(ifFalse))
    return failure();
  if (!result.isInteger() || (ifTrue.kind != ifFalse.kind &&
                              !(ifTrue.isInteger() && ifFalse.isInteger())))
    return emitMismatch(op);
  result = {getCommonKind(ifTrue, ifFalse),
            result.bits ? ifTrue.bits : ifFalse.bits};
  return success();
}

/// binary ::= unary (operator unary)*
ParseResult ExpressionParser::parseBinary(Constant &result,
                                          unsigned leastPrecedence) {
  if (parseUnary(result))
    return failure();
  while (getPrecedence(parser.getToken().kind) >= leastPrecedence) {
    Token op = parser.consume();
    Constant rhs;
    if (parseBinary(rhs, getPrecedence(op.kind) + 1) ||
        applyBinary(op, result, rhs))
      return failure();
  }
  return success();
}

ParseResult ExpressionParser::applyBinary(const Token &op, Constant &lhs,
                                          Constant rhs) {
  bool isZero = rhs.isInteger() ? rhs.bits == 0 : rhs.getDouble() == 0;
  if ((op.is(Token::Slash) || op.is(Token::Percent)) && isZero)
    return parser.emitError(op.getLoc(), "division by zero in a constant");
  std::optional<Constant> result;
  if (lhs.isInteger() && rhs.isInteger())
    result = applyToIntegers(op.kind, lhs, rhs);
  else if (lhs.kind == Constant::Double && rhs.kind == Constant::Double)
    result = applyToDoubles(op.kind, lhs.getDouble(), rhs.getDouble());
  if (!result)
    return emitMismatch(op);
  lhs = *result;
  return success();
}

/// unary ::= literal | `WARP_SZ` | parenthesized | [+-!~] unary
ParseResult ExpressionParser::parseUnary(Constant &result) {
  llvm::SaveAndRestore nested(depth, depth + 1);
  Token op = parser.getToken();
  if (depth > maxNesting)
    return parser.emitError(op.getLoc())
           << "expression nests deeper than the limit of " << maxNesting;
  if (op.is(Token::Number))
    return parseLiteral(parser, result);
  if (op.is(Token::LParen))
    return parseParenthesized(result);
  if (isNamedConstant(op)) {
    parser.consume();
    result = {Constant::Signed, 32};
    return success();
  }
  if (!llvm::is_contained(
          {Token::Plus, Token::Minus, Token::Exclaim, Token::Tilde}, op.kind))
    return parser.emitExpected("a value");

  parser.consume();
  if (parseUnary(result))
    return failure();
  bool isSign = op.is(Token::Plus) || op.is(Token::Minus);
  if (!result.isInteger() && !(isSign && result.kind == Constant::Double))
    return emitMismatch(op);
  if (op.is(Token::Minus))
    result.bits =
        result.isInteger() ? -result.bits : result.bits ^ uint64_t{1} << 63;
  else if (op.is(Token::Exclaim))
    result = makeBool(!result.bits);
  else if (op.is(Token::Tilde))
    result = {Constant::Unsigned, ~result.bits};
  return success();
}

/// parenthesized ::= `(` conditional `)` | `(` (`.s64` | `.u64`) `)` unary
ParseResult ExpressionParser::parseParenthesized(Constant &result) {
  parser.consume();
  if (!parser.at(".s64") && !parser.at(".u64"))
    return failure(parseConditional(result) || parser.expect(Token::RParen));
  Token cast = parser.consume();
  if (parser.expect(Token::RParen) || parseUnary(result))
    return failure();
  if (!result.isInteger())
    return emitMismatch(cast);
  result.kind = cast.text == ".s64" ? Constant::Signed : Constant::Unsigned;
  return success();
}

ParseResult ptx::parseConstantExpression(Parser &parser, Constant &result) {
  return ExpressionParser(parser).parseConditional(result);
}

ParseResult ptx::parseIntegerExpression(Parser &parser, int64_t &result) {
  SMLoc loc = parser.getToken().getLoc();
  Constant constant;
  if (parseConstantExpression(parser, constant))
    return failure();
  if (!constant.isInteger())
    return parser.emitError(loc, "expected an integer");
  result = static_cast<int64_t>(constant.bits);
  return success();
}
