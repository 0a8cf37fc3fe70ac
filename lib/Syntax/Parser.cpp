//===- Parser.cpp - Tokens, locations and errors --------------------------===//

#include "Parser.h"

#include "Constant.h"
#include "PTX/Dialect/PTX/IR/Mnemonic.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::ptx;

static ArrayRef<StringRef> getDirectives() {
  static const auto directives = llvm::to_vector(llvm::split(
      ".version .target .address_size .entry .func .alias .branchtargets "
      ".calltargets .callprototype .maxnreg .maxntid .reqntid .minnctapersm "
      ".maxnctapersm .noreturn .pragma .abi_preserve .abi_preserve_control "
      ".reqnctapercluster .explicitcluster .maxclusterrank .blocksareclusters "
      ".section .file .loc .extern .visible .weak .common .reg .const .global "
      ".local .param .shared .tex .align .attribute .managed .unified .ptr",
      ' '));
  return directives;
}

bool ptx::isDirective(StringRef word) {
  return llvm::is_contained(getDirectives(), word) ||
         symbolizeDataType(word.drop_front());
}

static StringRef trimEncoding(StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  return text.rtrim('\0');
}

Parser::Parser(StringRef fileName, StringRef text, MLIRContext *context)
    : fileName(StringAttr::get(context, fileName)), source(trimEncoding(text)),
      lineStarts{text.begin()}, current{Lexer(source), {}, source.begin()} {
  for (size_t end = text.find('\n'); end != StringRef::npos;
       end = text.find('\n', end + 1))
    lineStarts.push_back(text.begin() + end + 1);
  current.token = current.lexer.lex();
}

SMLoc Parser::findTargetWord(StringRef word) const {
  for (const Token &token : targetWords)
    if (token.text == word)
      return token.getLoc();
  return {};
}

ParseResult Parser::require(const Requirement &requirement, SMLoc loc,
                            const Twine &what) {
  std::string unmet = requirement.describeUnmet(platform);
  if (unmet.empty())
    return success();
  return emitError(loc, what + " " + unmet);
}

Token Parser::consume() {
  current.previousEnd = current.token.text.end();
  return std::exchange(current.token, current.lexer.lex());
}

ParseResult Parser::expect(Token::Kind punctuation) {
  if (consumeIf(punctuation))
    return success();
  return emitExpected("'" + Token::getSpelling(punctuation) + "'");
}

ParseResult Parser::parseIdentifier(Token &name, StringRef what) {
  if (!at(Token::Identifier))
    return emitExpected(what);
  name = consume();
  return success();
}

ParseResult Parser::parseCount(unsigned &count, StringRef what) {
  SMLoc loc = getToken().getLoc();
  Constant literal;
  if (!at(Token::Number))
    return emitExpected(what);
  if (parseLiteral(*this, literal))
    return failure();
  if (!literal.isInteger() || !llvm::isUInt<31>(literal.bits))
    return emitError(loc, what + " must be an integer below 2^31");
  count = literal.bits;
  return success();
}

ParseResult Parser::parseString(StringRef &contents) {
  if (!at(Token::String))
    return emitExpected("a string");
  contents = consume().text.drop_front().drop_back();
  return success();
}

ParseResult Parser::parseList(function_ref<ParseResult()> parseElement) {
  do {
    if (parseElement())
      return failure();
  } while (consumeIf(Token::Comma));
  return success();
}

ParseResult Parser::parseList(Token::Kind open, Token::Kind close,
                              function_ref<ParseResult()> parseElement) {
  return failure(expect(open) || (!at(close) && parseList(parseElement)) ||
                 expect(close));
}

void Parser::recover(const Position &start, bool isInFunction) {
  current = start;
  unsigned depth = 0;
  while (!at(Token::End)) {
    if (at(Token::RBrace) && depth == 0 && isInFunction)
      return;
    Token token = consume();
    if (token.is(Token::Semicolon) && (isInFunction || depth == 0))
      return;
    if (token.is(Token::LBrace))
      ++depth;
    if (token.is(Token::RBrace) && depth != 0)
      --depth;
    if (token.is(Token::RBrace) && depth == 0 && !isInFunction &&
        !at(Token::Semicolon) && !at(Token::Comma))
      return;
  }
}

void Parser::skipBraces() {
  for (size_t depth = 1; depth != 0 && !at(Token::End);) {
    current.token = current.lexer.lexNearBrace();
    depth += at(Token::LBrace);
    depth -= at(Token::RBrace);
  }
  consume();
}

FileLineColLoc Parser::getLoc(SMLoc loc) const {
  auto next = llvm::upper_bound(lineStarts, loc.getPointer());
  return FileLineColLoc::get(fileName, next - lineStarts.begin(),
                             loc.getPointer() - *std::prev(next) + 1);
}

InFlightDiagnostic Parser::emitError(SMLoc loc, const Twine &message) {
  ++numErrors;
  return mlir::emitError(getLoc(loc), message);
}

ParseResult Parser::emitError(SMLoc loc, const Twine &message, SMLoc other,
                              const Twine &note) {
  emitError(loc, message).attachNote(getLoc(other)) << note;
  return failure();
}

ParseResult Parser::emitRedefinition(SMLoc loc, const Twine &what,
                                     SMLoc previous) {
  return emitError(loc, "redefinition of " + what, previous,
                   "previous definition is here");
}

ParseResult Parser::emitExpected(const Twine &what) {
  const Token &token = getToken();
  if (token.is(Token::Error))
    return emitError(token.getLoc(), token.problem);
  SMLoc previousEnd = SMLoc::getFromPointer(current.previousEnd);
  if (token.is(Token::End))
    return emitError(previousEnd,
                     "expected " + what + " before the end of the file");
  // What is missing from the end of a line is best shown there.
  bool isOnLaterLine = getLoc(previousEnd).getLine() != getLoc().getLine();
  bool endsLine = what.str() == "';'" && isOnLaterLine;
  constexpr size_t maxQuoted = 40;
  std::string suggestion;
  if (token.is(Token::DotWord) && !isDirective(token.text))
    suggestion = suggestSpelling(token.text, getDirectives());
  return emitError(endsLine ? previousEnd : token.getLoc(),
                   "expected " + what + " before '" +
                       token.text.take_front(maxQuoted) + "'" + suggestion);
}

bool Parser::isOverErrorLimit() const {
  constexpr unsigned maxErrors = 20;
  return numErrors >= maxErrors;
}
