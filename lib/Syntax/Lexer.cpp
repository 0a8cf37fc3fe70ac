//===- Lexer.cpp - Splits PTX text into tokens ----------------------------===//

#include "Lexer.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::ptx;

static constexpr std::pair<Token::Kind, StringLiteral> punctuation[] = {
#define PUNCTUATION(Name, spelling) {Token::Name, spelling},
#include "Tokens.def"
};

StringRef Token::getSpelling(Kind kind) {
  for (auto [known, spelling] : punctuation)
    if (known == kind)
      return spelling;
  llvm_unreachable("not punctuation");
}

static bool isNameCharacter(char c) {
  return llvm::isAlnum(c) || c == '_' || c == '$';
}

size_t Lexer::skipNameCharacters(size_t index) const {
  while (isNameCharacter(at(index)))
    ++index;
  return index;
}

Token Lexer::take(Token::Kind kind, size_t length, const char *problem) {
  Token token{kind, rest.take_front(length), problem};
  rest = rest.substr(length);
  return token;
}

/// Whether `text` starts with something that counts for nothing up to the end
/// of the line: a comment, a preprocessor's line marker or old debug data.
static bool startsIgnoredLine(StringRef text) {
  if (text.consume_front("#")) {
    text = text.ltrim(" \t");
    return text.starts_with("line") ||
           (!text.empty() && llvm::isDigit(text[0]));
  }
  return text.starts_with("//") || text.starts_with("@@DWARF");
}

/// Returns false at a comment that has no end.
bool Lexer::skipTrivia() {
  while (true) {
    rest = rest.drop_while(llvm::isSpace);
    char first = at(0);
    if (first != '/' && first != '#' && first != '@')
      return true;
    if (startsIgnoredLine(rest)) {
      rest = rest.substr(rest.find('\n'));
    } else if (rest.starts_with("/*")) {
      size_t end = rest.find("*/", 2);
      if (end == StringRef::npos)
        return false;
      rest = rest.drop_front(end + 2);
    } else {
      return true;
    }
  }
}

Token Lexer::lex() {
  if (!skipTrivia())
    return take(Token::Error, rest.size(), "comment has no closing '*/'");
  if (rest.empty())
    return take(Token::End, 0);
  char first = rest.front();
  if (llvm::isDigit(first))
    return lexNumber();
  if (isNameCharacter(first) || (first == '%' && isNameCharacter(at(1))))
    return take(Token::Identifier, skipNameCharacters(1));
  if (first == '.')
    return lexDot();
  if (first == '"')
    return lexString();
  return lexPunctuation();
}

Token Lexer::lexNearBrace() {
  rest = rest.substr(rest.find_first_of("{}\"/#@"));
  return lex();
}

/// dot-word ::= `.` name-character+ (`::` name-character+)*
Token Lexer::lexDot() {
  size_t end = skipNameCharacters(1);
  if (end == 1)
    return take(Token::Error, 1, "expected a name after '.'");
  // `.75` and `.5e3` are numbers, but `.2d` is a modifier.
  StringRef afterDigits = rest.slice(1, end).drop_while(llvm::isDigit);
  if (llvm::isDigit(at(1)) &&
      (afterDigits.empty() || afterDigits.starts_with_insensitive("e")))
    return lexNumber();
  while (at(end) == ':' && at(end + 1) == ':' && isNameCharacter(at(end + 2)))
    end = skipNameCharacters(end + 2);
  return take(Token::DotWord, end);
}

/// number ::= digit* (`.` digit*)? ([eE] [+-])? name-character*
Token Lexer::lexNumber() {
  size_t end = rest.find_if_not(llvm::isDigit);
  if (at(end) == '.')
    end = rest.find_if_not(llvm::isDigit, end + 1);
  end = std::min(end, rest.size());
  if (llvm::toLower(at(end)) == 'e' &&
      (at(end + 1) == '+' || at(end + 1) == '-'))
    end += 2;
  return take(Token::Number, skipNameCharacters(end));
}

/// string ::= `"` [^"]* `"`
///
/// As in ptxas, it may hold the end of a line.
Token Lexer::lexString() {
  size_t end = rest.find('"', 1);
  if (end == StringRef::npos)
    return take(Token::Error, rest.find('\n'), "string has no closing '\"'");
  return take(Token::String, end + 1);
}

Token Lexer::lexPunctuation() {
  char first = rest.front();
  for (auto [kind, spelling] : punctuation)
    if (spelling.front() == first && rest.starts_with(spelling))
      return take(kind, spelling.size());
  if (first == '#')
    return take(Token::Error, rest.find('\n'),
                "run the C preprocessor on this file first");
  if (first == '\033')
    return take(
        Token::Error, 1,
        "unexpected escape character; remove the terminal's color codes");
  if (!llvm::isASCII(first))
    return take(Token::Error,
                rest.find_if([](char c) { return llvm::isASCII(c); }),
                "only comments and strings can have characters outside ASCII");
  return take(Token::Error, 1,
              first ? "unexpected character" : "unexpected NUL character");
}
