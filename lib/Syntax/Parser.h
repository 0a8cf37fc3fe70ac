//===- Parser.h - Tokens, locations and errors ------------------*- C++ -*-===//
//
// What every part of the PTX parser shares. Each `parse` function reports its
// own errors.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_LIB_SYNTAX_PARSER_H
#define PTX_LIB_SYNTAX_PARSER_H

#include "Lexer.h"
#include "PTX/Dialect/PTX/IR/InstructionSyntax.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Location.h"

#include <vector>

namespace mlir::ptx {

/// How deep scopes, expressions and array extents can nest.
constexpr unsigned maxNesting = 256;

/// Whether `word` is a directive, a state space or a type, with its dot.
bool isDirective(StringRef word);

class Parser {
public:
  Parser(StringRef fileName, StringRef text, MLIRContext *context);

  MLIRContext *getContext() const { return fileName.getContext(); }
  /// The text, without a byte-order mark or trailing NULs.
  StringRef getSource() const { return source; }

  /// What `.version` and `.target` have said so far.
  Platform &getPlatform() { return platform; }
  SmallVectorImpl<Token> &getTargetWords() { return targetWords; }
  /// Where `.target` says `word`; invalid if it does not.
  SMLoc findTargetWord(StringRef word) const;
  /// Reports an error unless the platform allows `what`.
  ParseResult require(const Requirement &requirement, SMLoc loc,
                      const Twine &what);
  ParseResult require(const Requirement &requirement, const Token &what) {
    return require(requirement, what.getLoc(), "'" + what.text + "'");
  }

  const Token &getToken() const { return current.token; }
  Token peek() const { return Lexer(current.lexer).lex(); }
  bool at(Token::Kind kind) const { return getToken().is(kind); }
  bool at(StringRef text) const { return getToken().text == text; }
  Token consume();
  /// Consumes a kind of token, or the token with a given text.
  template <typename T>
  bool consumeIf(T expected) {
    if (!at(expected))
      return false;
    consume();
    return true;
  }

  ParseResult expect(Token::Kind punctuation);
  ParseResult parseIdentifier(Token &name, StringRef what);
  /// Parses a literal that fits in 31 bits.
  ParseResult parseCount(unsigned &count, StringRef what);
  /// Parses a string, giving what is between the quotes.
  ParseResult parseString(StringRef &contents);
  /// list ::= element (`,` element)*
  ParseResult parseList(function_ref<ParseResult()> parseElement);
  /// Parses a list that may be empty, and the brackets around it.
  ParseResult parseList(Token::Kind open, Token::Kind close,
                        function_ref<ParseResult()> parseElement);

  struct Position {
    Lexer lexer;
    Token token;
    const char *previousEnd;
  };
  const Position &getPosition() const { return current; }
  /// After an error, moves past the statement or function that began at
  /// `start`.
  void recover(const Position &start, bool isInFunction);

  /// Moves from an opening brace past the one that matches it.
  void skipBraces();

  FileLineColLoc getLoc(SMLoc loc) const;
  FileLineColLoc getLoc() const { return getLoc(getToken().getLoc()); }
  InFlightDiagnostic emitError(SMLoc loc, const Twine &message = {});
  /// Reports an error with a note at `other`.
  ParseResult emitError(SMLoc loc, const Twine &message, SMLoc other,
                        const Twine &note);
  ParseResult emitRedefinition(SMLoc loc, const Twine &what, SMLoc previous);
  ParseResult emitRedefinition(const Token &name, SMLoc previous) {
    return emitRedefinition(name.getLoc(), "'" + name.text + "'", previous);
  }
  /// Reports that the current token is not `what`.
  ParseResult emitExpected(const Twine &what);
  unsigned getNumErrors() const { return numErrors; }
  bool hadError() const { return numErrors != 0; }
  /// Whether there have been as many errors as are worth reading.
  bool isOverErrorLimit() const;
  bool isDone() const { return at(Token::End) || isOverErrorLimit(); }

private:
  StringAttr fileName;
  StringRef source;
  std::vector<const char *> lineStarts;
  Position current;
  Platform platform;
  SmallVector<Token, 2> targetWords;
  unsigned numErrors = 0;
};

} // namespace mlir::ptx

#endif // PTX_LIB_SYNTAX_PARSER_H
