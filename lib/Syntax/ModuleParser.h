//===- ModuleParser.h - Directives at module scope --------------*- C++ -*-===//

#ifndef PTX_LIB_SYNTAX_MODULEPARSER_H
#define PTX_LIB_SYNTAX_MODULEPARSER_H

#include "DebugParser.h"
#include "MnemonicResolver.h"
#include "PTX/Dialect/PTX/IR/ModuleOps.h"
#include "Scopes.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::ptx {

struct Initializer;

/// Parses a file, and holds what its functions share.
class ModuleParser {
public:
  /// A function whose body `wantsBody` declines only traps. Addresses have
  /// `assumedAddressSize` bits unless the file says otherwise.
  ModuleParser(Parser &parser, ModuleOp module, function_ref<bool()> wantsBody,
               unsigned assumedAddressSize)
      : parser(parser), module(module), wantsBody(wantsBody), scopes(parser),
        debugInfo(parser), mnemonics(parser),
        builder(OpBuilder::atBlockEnd(module.getBody())),
        addressType(builder.getIntegerType(assumedAddressSize)) {}

  void parse();

  /// Whether a body did what the module or later bodies depend on.
  bool hasBodyChangedModule() const { return bodyChangedModule; }
  /// Whether the code has 32-bit addresses where 64 were assumed.
  bool hasNarrowAddresses() const { return sawNarrowAddress; }

  Parser &getParser() const { return parser; }
  Scopes &getScopes() { return scopes; }
  DebugParser &getDebugInfo() { return debugInfo; }
  MnemonicResolver &getMnemonics() { return mnemonics; }
  IntegerType getAddressType() const { return addressType; }
  /// Whether a global or generic address can have 32 bits. Notes that one has.
  bool acceptNarrowAddress();
  /// The `.local` variable that holds a register of the module.
  FlatSymbolRefAttr getStorage(Symbol &reg);

  /// Parses a `.target`, a `.file` or a function's declaration in a body.
  ParseResult parseModuleStatementInBody();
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

  /// Accounts for `bytes` of IR that repeat what the text says only once, which
  /// could otherwise grow with the square of its length.
  ParseResult reserveRepetition(uint64_t bytes, SMLoc loc);
  /// Accounts for labels that a range such as `L<N>` names. False if the file
  /// is too short to define them all.
  bool reserveLabels(size_t count) {
    return (numReservedLabels += count) <= parser.getSource().size();
  }

private:
  ParseResult parseHeader();
  ParseResult parseVersion();
  ParseResult parseTarget();
  ParseResult parseTargetWord();
  ParseResult parseAddressSize();

  ParseResult parseStatement();

  ParseResult parseVariables(std::optional<Linkage> linkage);
  ParseResult addRange(Declaration declaration, std::optional<Linkage> linkage,
                       FuncOp owner);
  ParseResult addVariable(const Declaration &declaration, StringRef name,
                          std::optional<Linkage> linkage, FuncOp owner,
                          const Initializer *initializer);
  ParseResult parseFunction(std::optional<Linkage> linkage);
  ParseResult declareFunction(FuncOp func, const Token &name,
                              std::shared_ptr<Signature> signature,
                              bool hasBody);
  ParseResult parseAlias();
  void resolveAliases();
  ParseResult emitInconsistency(const Token &name, const Symbol &previous) {
    return parser.emitError(
        name.getLoc(), "'" + name.text + "' does not match its declaration",
        previous.getLoc(), "declared here");
  }

  Parser &parser;
  ModuleOp module;
  function_ref<bool()> wantsBody;
  Scopes scopes;
  DebugParser debugInfo;
  MnemonicResolver mnemonics;
  OpBuilder builder;
  IntegerType addressType;
  bool statesAddressSize = false, sawNarrowAddress = false;
  bool bodyChangedModule = false;
  /// How many variables of functions have asked for each name.
  llvm::StringMap<unsigned> numHoisted;
  llvm::MapVector<Attribute, FlatSymbolRefAttr> aliases;
  uint64_t numRepeatedBytes = 0;
  size_t numReservedLabels = 0, numRangeVariables = 0;
};

} // namespace mlir::ptx

#endif // PTX_LIB_SYNTAX_MODULEPARSER_H
