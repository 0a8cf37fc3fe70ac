//===- Initializer.cpp - Initial values of variables ----------------------===//

#include "Initializer.h"

#include "Constant.h"
#include "PTX/Dialect/PTX/IR/Mnemonic.h"
#include "mlir/IR/SymbolTable.h"

using namespace mlir;
using namespace mlir::ptx;

namespace {
class InitializerParser {
public:
  InitializerParser(Parser &parser, Scopes &scopes, Declaration &declaration,
                    Initializer &result)
      : parser(parser), scopes(scopes), declaration(declaration),
        result(result), elementSize(getBitWidth(declaration.type) / 8) {}

  ParseResult parseArray(unsigned dimension);
  ParseResult parseFields();

private:
  ParseResult parseVector();
  ParseResult parseElement();
  ParseResult parseMasked();
  ParseResult parseAddress(unsigned firstByte, unsigned size);
  bool atAddress() const {
    return parser.at(Token::Identifier) && !isNamedConstant(parser.getToken());
  }
  void append(uint64_t bits);

  Parser &parser;
  Scopes &scopes;
  Declaration &declaration;
  Initializer &result;
  unsigned elementSize;
};
} // namespace

void InitializerParser::append(uint64_t bits) {
  for (unsigned byte = 0; byte < elementSize; ++byte, bits >>= 8)
    result.bytes.push_back(static_cast<int8_t>(bits));
}

/// array ::= `{` (array (`,` array)*)? `}` | vector
///
/// As in ptxas, the elements are consecutive even after a short inner list.
ParseResult InitializerParser::parseArray(unsigned dimension) {
  if (dimension == declaration.extents.size())
    return parseVector();
  int64_t &extent = declaration.extents[dimension];
  int64_t count = 0;
  if (parser.parseList(Token::LBrace, Token::RBrace, [&]() -> ParseResult {
        if (++count > extent && extent != 0)
          return parser.emitError(parser.getToken().getLoc())
                 << "too many elements for an array of " << extent;
        return parseArray(dimension + 1);
      }))
    return failure();
  if (extent == 0)
    extent = count;
  return success();
}

/// vector ::= `{` element (`,` element)* `}` | element
ParseResult InitializerParser::parseVector() {
  if (declaration.vectorWidth == 1)
    return parseElement();
  SMLoc loc = parser.getToken().getLoc();
  unsigned count = 0;
  if (parser.parseList(Token::LBrace, Token::RBrace, [&] {
        ++count;
        return parseElement();
      }))
    return failure();
  if (count != declaration.vectorWidth)
    return parser.emitError(loc)
           << "expected " << declaration.vectorWidth << " elements";
  return success();
}

/// element ::= constant-expression | address | masked
ParseResult InitializerParser::parseElement() {
  SMLoc loc = parser.getToken().getLoc();
  DataType type = declaration.type;
  if (type == DataType::F16 || type == DataType::F16x2)
    return parser.emitError(loc, "a variable of type '" +
                                     declaration.getTypeName() +
                                     "' cannot have an initializer");
  if (isInteger(type) && parser.at(Token::Number) &&
      parser.peek().is(Token::LParen))
    return parseMasked();
  if (atAddress()) {
    if (!isInteger(type) || (elementSize != 4 && elementSize != 8))
      return parser.emitError(loc,
                              "an address needs a 32-bit or 64-bit integer");
    return parseAddress(0, elementSize);
  }

  Constant value;
  if (parseConstantExpression(parser, value))
    return failure();
  bool takesFloat =
      isFloat(type) || type == DataType::B32 || type == DataType::B64;
  if (value.isInteger() ? isFloat(type) : !takesFloat)
    return parser.emitError(loc)
           << (value.isInteger() ? "an integer" : "a floating-point number")
           << " cannot initialize a '" << declaration.getTypeName() << "'";
  append(value.isInteger() ? value.bits : value.getFloatBits(8 * elementSize));
  return success();
}

/// masked ::= byte-mask `(` (address | constant-expression) `)`
ParseResult InitializerParser::parseMasked() {
  SMLoc loc = parser.getToken().getLoc();
  Constant mask;
  if (parseLiteral(parser, mask) || parser.expect(Token::LParen))
    return failure();
  unsigned shift = llvm::countr_zero(mask.bits);
  if (!mask.isInteger() || shift >= 64 || shift % 8 != 0 ||
      mask.bits >> shift != 0xFF)
    return parser.emitError(loc, "a mask must select one byte, as 0xFF00 does");
  if (atAddress())
    return failure(parseAddress(shift / 8, 1) || parser.expect(Token::RParen));
  int64_t value;
  if (parseIntegerExpression(parser, value))
    return failure();
  append((value & mask.bits) >> shift);
  return parser.expect(Token::RParen);
}

/// address ::= (name | `generic` `(` name `)`) (`+` constant-expression)?
ParseResult InitializerParser::parseAddress(unsigned firstByte, unsigned size) {
  Token name = parser.consume();
  bool isGeneric = name.text == "generic" && parser.consumeIf(Token::LParen);
  if (isGeneric && (parser.parseIdentifier(name, "a variable") ||
                    parser.expect(Token::RParen)))
    return failure();
  int64_t addend = 0;
  if (parser.consumeIf(Token::Plus) && parseIntegerExpression(parser, addend))
    return failure();

  Symbol *symbol = scopes.lookup(name);
  if (!symbol)
    return scopes.emitUnknown(name);
  std::optional<StateSpace> space = symbol->declaration.space;
  if (space != StateSpace::Global && space != StateSpace::Const &&
      (symbol->kind != Symbol::Function || isGeneric))
    return parser.emitError(name.getLoc(),
                            "'" + name.text +
                                "' is not a .global or .const variable",
                            symbol->getLoc(), "declared here");
  result.relocations.push_back(RelocationAttr::get(
      parser.getContext(), result.bytes.size(), size,
      FlatSymbolRefAttr::get(symbol->op), addend, isGeneric, firstByte));
  append(0);
  return success();
}

/// fields ::= `{` name `=` (name | integer) (`,` ...)* `}`
ParseResult InitializerParser::parseFields() {
  static constexpr StringRef known[] = {"width",
                                        "height",
                                        "depth",
                                        "channel_data_type",
                                        "channel_order",
                                        "normalized_coords",
                                        "force_unnormalized_coords",
                                        "filter_mode",
                                        "addr_mode_0",
                                        "addr_mode_1",
                                        "addr_mode_2",
                                        "array_size",
                                        "num_mipmap_levels",
                                        "num_samples",
                                        "memory_layout"};
  Builder builder(parser.getContext());
  return parser.parseList(Token::LBrace, Token::RBrace, [&]() -> ParseResult {
    Token name;
    if (parser.parseIdentifier(name, "a field") || parser.expect(Token::Equal))
      return failure();
    if (!llvm::is_contained(known, name.text))
      return parser.emitError(name.getLoc(),
                              "unknown field '" + name.text + "'" +
                                  suggestSpelling(name.text, known));
    int64_t number;
    if (parser.at(Token::Identifier))
      result.fields.set(name.text,
                        builder.getStringAttr(parser.consume().text));
    else if (succeeded(parseIntegerExpression(parser, number)))
      result.fields.set(name.text, builder.getI64IntegerAttr(number));
    else
      return failure();
    return success();
  });
}

ParseResult ptx::parseInitializer(Parser &parser, Scopes &scopes,
                                  Declaration &declaration,
                                  Initializer &result) {
  InitializerParser initializer(parser, scopes, declaration, result);
  return isOpaque(declaration.type) ? initializer.parseFields()
                                    : initializer.parseArray(0);
}
