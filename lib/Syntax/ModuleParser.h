//===- ModuleParser.h - Directives at module scope --------------*- C++ -*-===//

#ifndef PTX_LIB_SYNTAX_MODULEPARSER_H
#define PTX_LIB_SYNTAX_MODULEPARSER_H

#include "PTX/Dialect/PTX/IR/Mnemonic.h"
#include "PTX/Dialect/PTX/IR/ModuleOps.h"
#include "Scopes.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::ptx {

struct Initializer;

/// Parses a file, and holds what its functions share.
class ModuleParser {
public:
  /// A function whose body `wantsBody` declines only traps.
  ModuleParser(Parser &parser, ModuleOp module, function_ref<bool()> wantsBody)
      : parser(parser), module(module), wantsBody(wantsBody), scopes(parser),
        builder(OpBuilder::atBlockEnd(module.getBody())) {}

  void parse();

  Parser &getParser() const { return parser; }
  Scopes &getScopes() { return scopes; }
  const Platform &getPlatform() const { return platform; }
  IntegerType getAddressType() const { return addressType; }
  /// The name that `.file` gives to `index`; null if there is none.
  StringAttr getSourceFile(unsigned index) const {
    return sourceFiles.lookup(index);
  }

  /// Reports an error unless the file's `.version` and `.target` allow `what`.
  ParseResult require(const Requirement &requirement, SMLoc loc,
                      const Twine &what);
  /// matchMnemonic, remembered.
  ArrayRef<MnemonicMatch> match(StringRef mnemonic);

  /// Parses a variable's initializer, if any, and adds it to the module.
  /// `owner` is the function that declares it, or null.
  ParseResult finishVariable(Declaration declaration,
                             std::optional<Linkage> linkage, FuncOp owner);
  /// Parses `.pragma`, and creates its ops with `builder`.
  ParseResult parsePragma(OpBuilder &builder);
  /// Parses the directives that follow a function's or a prototype's
  /// parameters.
  ParseResult parseTuningDirectives(NamedAttrList &directives, bool isKernel,
                                    Block *pragmas);
  ParseResult parseFile();
  /// Accounts for labels that a range such as `L<N>` names. False if the file
  /// is too short to define them all.
  bool reserveLabels(size_t count) {
    return (numReservedLabels += count) <= parser.getSource().size();
  }

private:
  ParseResult parseHeader();
  ParseResult parseVersion();
  ParseResult parseTarget();
  ParseResult parseAddressSize();
  void findSourceFiles();

  ParseResult parseStatement();
  ParseResult parseSection();
  ParseResult parseVariables(std::optional<Linkage> linkage);
  ParseResult addVariable(const Declaration &declaration,
                          std::optional<Linkage> linkage, FuncOp owner,
                          const Initializer *initializer);
  ParseResult parseFunction(std::optional<Linkage> linkage);
  ParseResult declareFunction(FuncOp func, const Token &name,
                              std::shared_ptr<Signature> signature,
                              bool hasBody);
  ParseResult parseAlias();
  void resolveAliases();

  Parser &parser;
  ModuleOp module;
  function_ref<bool()> wantsBody;
  Scopes scopes;
  OpBuilder builder;
  Platform platform;
  IntegerType addressType;
  DenseMap<unsigned, StringAttr> sourceFiles;
  llvm::StringMap<SmallVector<MnemonicMatch, 1>> mnemonics;
  /// How many variables of functions have asked for each name.
  llvm::StringMap<unsigned> numHoisted;
  DenseMap<Attribute, FlatSymbolRefAttr> aliases;
  size_t numReservedLabels = 0;
};

} // namespace mlir::ptx

#endif // PTX_LIB_SYNTAX_MODULEPARSER_H
