//===- MnemonicResolver.h - Finds the forms that a mnemonic has -*- C++ -*-===//

#ifndef PTX_SYNTAX_MNEMONICRESOLVER_H
#define PTX_SYNTAX_MNEMONICRESOLVER_H

#include "PTX/Dialect/PTX/IR/Mnemonic.h"
#include "Parser.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::ptx {

/// An opcode with its modifiers.
struct Mnemonic {
  /// The words, joined by dots.
  SmallString<48> text;
  SmallVector<Token, 8> words;
  /// The N of `ld.const[N]`.
  unsigned bank = 0;

  StringRef getOpcode() const { return words.front().text; }
  SMLoc getLoc() const { return words.front().getLoc(); }
};

/// Adds ptxas's habits to `matchMnemonic`, and remembers the answers.
class MnemonicResolver {
public:
  explicit MnemonicResolver(Parser &parser) : parser(parser) {}

  /// Gives nothing after reporting an error.
  ArrayRef<MnemonicMatch> resolve(const Mnemonic &mnemonic);

private:
  Parser &parser;
  llvm::StringMap<SmallVector<MnemonicMatch, 1>> resolved;
};

} // namespace mlir::ptx

#endif // PTX_SYNTAX_MNEMONICRESOLVER_H
