//===- Scopes.cpp - What the names in a file mean -------------------------===//

#include "Scopes.h"

#include "PTX/Dialect/PTX/IR/Mnemonic.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::ptx;

Block *Label::getBlock() const {
  const Label *label = this;
  while (label->outer)
    label = label->outer;
  return label->block;
}

void Scopes::pop() {
  Scope closed = std::move(scopes.back());
  scopes.pop_back();
  for (auto [name, label] : closed.labels) {
    if (label->definition.isValid())
      continue;
    if (getDepth() == 0) {
      if (!parser.hadError())
        parser.emitError(label->firstMention, "unknown label '" + name + "'");
      continue;
    }
    auto [entry, isNew] = scopes.back().labels.try_emplace(name, label);
    if (isNew)
      continue;
    label->outer = entry->second;
    label->block->replaceAllUsesWith(entry->second->block);
    label->block->erase();
  }
}

Label &Scopes::getLabel(StringRef name, SMLoc loc, Region &body) {
  Label *&label = scopes.back().labels[name];
  if (!label)
    label = &labels.emplace_back(Label{loc, &body.emplaceBlock(), {}, nullptr});
  return *label;
}

ParseResult Scopes::emitRedefinition(const Token &name, SMLoc previous) {
  return parser.emitError(name.getLoc(), "redefinition of '" + name.text + "'",
                          previous, "previous definition is here");
}

Symbol *Scopes::declare(Symbol symbol) {
  Scope &scope = scopes.back();
  Token name = symbol.declaration.name;
  bool isRange = symbol.declaration.rangeSize.has_value();
  if (Symbol *previous =
          isRange ? scope.ranges[name.text].prototype : lookupIn(scope, name)) {
    (void)emitRedefinition(name, previous->getLoc());
    return nullptr;
  }
  Symbol *stored = &symbols.emplace_back(std::move(symbol));
  (isRange ? scope.ranges[name.text].prototype : scope.names[name.text]) =
      stored;
  return stored;
}

/// Splits `%r12` into `%r` and `12`.
static std::pair<StringRef, StringRef> splitNumber(StringRef name) {
  StringRef stem = name.rtrim("0123456789");
  return {stem, name.drop_front(stem.size())};
}

Symbol *Scopes::lookupIn(Scope &scope, const Token &name) {
  if (Symbol *symbol = scope.names.lookup(name.text))
    return symbol;
  auto [stem, digits] = splitNumber(name.text);
  auto range = scope.ranges.find(stem);
  unsigned number;
  if (range == scope.ranges.end() || digits.getAsInteger(10, number) ||
      number >= range->second.prototype->declaration.rangeSize)
    return nullptr;
  Symbol *&member = range->second.members[number];
  if (!member) {
    member = &symbols.emplace_back(*range->second.prototype);
    member->memberName = name.text;
  }
  return member;
}

Symbol *Scopes::lookup(const Token &name) {
  for (Scope &scope : llvm::reverse(scopes))
    if (Symbol *symbol = lookupIn(scope, name))
      return symbol;
  return nullptr;
}

Symbol *Scopes::lookup(const Token &name, Symbol::Kind kind, StringRef what) {
  Symbol *symbol = lookup(name);
  if (symbol && symbol->kind == kind)
    return symbol;
  if (symbol)
    (void)parser.emitError(name.getLoc(), "'" + name.text + "' is not " + what,
                           symbol->getLoc(), "declared here");
  else
    (void)emitUnknown(name);
  return nullptr;
}

ParseResult Scopes::emitUnknown(const Token &name) {
  auto [stem, digits] = splitNumber(name.text);
  SmallVector<StringRef> known;
  for (Scope &scope : llvm::reverse(scopes)) {
    auto range = scope.ranges.find(stem);
    if (range != scope.ranges.end() && !digits.empty())
      return parser.emitError(
          name.getLoc(), "'" + name.text + "' is past the end of its range",
          range->second.prototype->getLoc(), "declared here");
    llvm::append_range(known, llvm::make_first_range(scope.names));
  }
  llvm::sort(known);
  return parser.emitError(name.getLoc(), "unknown name '" + name.text + "'" +
                                             suggestSpelling(name.text, known));
}
