//===- Scopes.h - What the names in a file mean -----------------*- C++ -*-===//

#ifndef PTX_LIB_SYNTAX_SCOPES_H
#define PTX_LIB_SYNTAX_SCOPES_H

#include "Declaration.h"
#include "llvm/ADT/MapVector.h"

#include <deque>

namespace mlir::ptx {

/// A label that has been defined or branched to.
struct Label {
  SMLoc firstMention;
  Block *block = nullptr;
  /// Invalid until the label is defined.
  SMLoc definition;
  /// The label of an outer scope that this one turned out to be.
  Label *outer = nullptr;

  Block *getBlock() const;
};

struct Symbol {
  enum Kind {
    Register,
    Variable,
    Function,
    BranchTargets,
    CallTargets,
    Prototype
  };
  /// What a `.param` variable is for.
  enum Role { NotParam, KernelInput, Input, Result, Argument };

  Symbol(Kind kind, Declaration declaration)
      : kind(kind), declaration(std::move(declaration)) {}
  Symbol(Kind kind, const Token &name) : kind(kind) { declaration.name = name; }

  StringRef getName() const {
    return memberName.empty() ? declaration.name.text : memberName;
  }
  SMLoc getLoc() const { return declaration.name.getLoc(); }

  Kind kind;
  Declaration declaration;
  /// For a member of a range, its name with the number.
  StringRef memberName;
  Role role = NotParam;
  /// A register that all functions share; `op` is the variable that holds it.
  bool isModuleRegister = false;
  LayoutAttr layout;
  /// A register's slot once it is used, or the address of a parameter or frame
  /// variable.
  Value value;
  /// The `ptx.func` or `ptx.variable`.
  Operation *op = nullptr;
  /// Of a function, a prototype or the first of some call targets.
  std::shared_ptr<Signature> signature;
  SmallVector<Label *, 0> labels;
  ArrayAttr callees;
};

/// The scopes that are open, from the module's inwards.
class Scopes {
public:
  explicit Scopes(Parser &parser) : parser(parser), scopes(1) {}

  unsigned getDepth() const { return scopes.size() - 1; }
  void push() { scopes.emplace_back(); }
  /// Closes a scope, and hands its unresolved branches to the one around it.
  /// At the end of a function they are errors, if `checksLabels`.
  void pop(bool checksLabels);

  /// Adds a name, or a range `name<N>`, to the innermost scope; a function
  /// belongs to the module's. Returns null after reporting an error.
  Symbol *declare(Symbol symbol);
  /// Returns null if nothing has the name.
  Symbol *lookup(const Token &name);
  /// Like lookup, but sees past the names that a function declares.
  Symbol *lookupInModule(StringRef name) {
    return lookupIn(scopes.front(), name);
  }
  /// Like lookup, but reports a name that is unknown or of another kind.
  Symbol *lookup(const Token &name, Symbol::Kind kind, StringRef what);
  ParseResult emitUnknown(const Token &name);

  /// The label that `name` means here. A new one gets a block in `body`.
  Label &getLabel(StringRef name, SMLoc loc, Region &body);
  /// Returns null after reporting an error.
  Label *defineLabel(const Token &name, Region &body);

private:
  struct Range {
    Symbol *prototype = nullptr;
    /// The members that have been used. Declaring costs nothing.
    DenseMap<unsigned, Symbol *> members;
  };
  struct Scope {
    DenseMap<StringRef, Symbol *> names;
    DenseMap<StringRef, Range> ranges;
    /// Of the names that end in a number, the lowest for each stem.
    DenseMap<StringRef, std::pair<unsigned, Symbol *>> lowestNumbered;
    llvm::MapVector<StringRef, Label *> labels;
  };

  Symbol *lookupIn(Scope &scope, StringRef name);
  /// Where `scope` already has a name that `symbol` declares; else invalid.
  SMLoc findClash(Scope &scope, const Symbol &symbol);
  ParseResult checkSpelling(const Token &name);
  void emitUnknownLabels(const Scope &scope);

  Parser &parser;
  std::vector<Scope> scopes;
  std::deque<Symbol> symbols;
  std::deque<Label> labels;
};

} // namespace mlir::ptx

#endif // PTX_LIB_SYNTAX_SCOPES_H
