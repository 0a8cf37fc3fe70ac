//===- Constant.h - Literals and constant expressions -----------*- C++ -*-===//

#ifndef PTX_LIB_SYNTAX_CONSTANT_H
#define PTX_LIB_SYNTAX_CONSTANT_H

#include "Parser.h"
#include "llvm/ADT/bit.h"

namespace mlir::ptx {

struct Constant {
  /// A Single is a `0f` literal, which keeps its 32 bits.
  enum Kind { Signed, Unsigned, Double, Single } kind = Signed;
  uint64_t bits = 0;

  static Constant get(double value) {
    return {Double, llvm::bit_cast<uint64_t>(value)};
  }
  bool isInteger() const { return kind == Signed || kind == Unsigned; }
  double getDouble() const { return llvm::bit_cast<double>(bits); }
  /// The bits of a Single or a Double as a float of 32 or 64 bits.
  uint64_t getFloatBits(unsigned width) const;
};

/// Whether `token` is a name that stands for a number.
inline bool isNamedConstant(const Token &token) {
  return token.text == "WARP_SZ";
}

/// Parses the Number that is the current token.
ParseResult parseLiteral(Parser &parser, Constant &result);
ParseResult parseConstantExpression(Parser &parser, Constant &result);
ParseResult parseIntegerExpression(Parser &parser, int64_t &result);

} // namespace mlir::ptx

#endif // PTX_LIB_SYNTAX_CONSTANT_H
