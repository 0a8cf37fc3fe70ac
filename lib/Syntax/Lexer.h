//===- Lexer.h - Splits PTX text into tokens --------------------*- C++ -*-===//

#ifndef PTX_LIB_SYNTAX_LEXER_H
#define PTX_LIB_SYNTAX_LEXER_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/SMLoc.h"

namespace mlir::ptx {

struct Token {
  enum Kind {
    End,
    Error,
    Identifier, // %r1, add, _
    DotWord,    // .reg, .shared::cta, .2d
    Number,     // anything that starts like one; see Constant
    String,
#define PUNCTUATION(Name, spelling) Name,
#include "Tokens.def"
  };

  Kind kind = End;
  /// A view into the source.
  StringRef text;
  /// For an Error, what is wrong.
  const char *problem = nullptr;

  bool is(Kind other) const { return kind == other; }
  SMLoc getLoc() const { return SMLoc::getFromPointer(text.begin()); }
  /// The spelling of a kind of punctuation.
  static StringRef getSpelling(Kind kind);
};

/// A position in the source. Copy it to look ahead or to go back.
class Lexer {
public:
  explicit Lexer(StringRef source) : rest(source) {}

  Token lex();
  /// Like `lex`, but quickly passes over text that cannot be or hide a brace.
  Token lexNearBrace();

private:
  bool skipTrivia();
  Token take(Token::Kind kind, size_t length, const char *problem = nullptr);
  Token lexDot();
  Token lexNumber();
  Token lexString();
  Token lexPunctuation();
  char at(size_t index) const { return index < rest.size() ? rest[index] : 0; }
  size_t skipNameCharacters(size_t index) const;

  StringRef rest;
};

} // namespace mlir::ptx

#endif // PTX_LIB_SYNTAX_LEXER_H
