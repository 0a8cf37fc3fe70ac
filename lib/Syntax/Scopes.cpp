//===- Scopes.cpp - What the names in a file mean -------------------------===//

#include "Scopes.h"

#include "Constant.h"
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

void Scopes::emitUnknownLabels(const Scope &scope) {
  SmallVector<StringRef> known;
  for (auto [name, label] : scope.labels)
    if (label->definition.isValid())
      known.push_back(name);
  for (auto [name, label] : scope.labels)
    if (!label->definition.isValid() && !parser.isOverErrorLimit())
      parser.emitError(label->firstMention, "unknown label '" + name + "'" +
                                                suggestSpelling(name, known));
}

void Scopes::pop(bool checksLabels) {
  Scope closed = std::move(scopes.back());
  scopes.pop_back();
  if (getDepth() == 0) {
    if (checksLabels)
      emitUnknownLabels(closed);
    return;
  }
  for (auto [name, label] : closed.labels) {
    if (label->definition.isValid())
      continue;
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

ParseResult Scopes::checkSpelling(const Token &name) {
  // SPIR-V's serializer would cut a much longer name short.
  constexpr size_t maxLength = 200000;
  if (name.text.size() > maxLength)
    return parser.emitError(name.getLoc())
           << "name is longer than the limit of " << maxLength << " characters";
  if (name.text == "_" || name.text == "$" || isNamedConstant(name))
    return parser.emitError(name.getLoc(),
                            "'" + name.text + "' cannot be a name");
  return success();
}

Label *Scopes::defineLabel(const Token &name, Region &body) {
  if (checkSpelling(name))
    return nullptr;
  Label &label = getLabel(name.text, name.getLoc(), body);
  Symbol *symbol = scopes.back().names.lookup(name.text);
  if (symbol || label.definition.isValid()) {
    (void)parser.emitRedefinition(name,
                                  symbol ? symbol->getLoc() : label.definition);
    return nullptr;
  }
  label.definition = name.getLoc();
  return &label;
}

/// Splits `%r12` into `%r` and `12`.
static std::pair<StringRef, StringRef> splitNumber(StringRef name) {
  StringRef stem = name.rtrim("0123456789");
  return {stem, name.drop_front(stem.size())};
}

SMLoc Scopes::findClash(Scope &scope, const Symbol &symbol) {
  StringRef name = symbol.getName();
  std::optional<unsigned> rangeSize = symbol.declaration.rangeSize;
  if (!rangeSize) {
    if (Symbol *previous = lookupIn(scope, name))
      return previous->getLoc();
    Label *label = scope.labels.lookup(name);
    return label ? label->definition : SMLoc();
  }
  if (auto range = scope.ranges.find(name); range != scope.ranges.end())
    return range->second.prototype->getLoc();
  auto [number, lowest] = scope.lowestNumbered.lookup(name);
  return lowest && number < *rangeSize ? lowest->getLoc() : SMLoc();
}

Symbol *Scopes::declare(Symbol symbol) {
  Scope &scope =
      symbol.kind == Symbol::Function ? scopes.front() : scopes.back();
  StringRef name = symbol.getName();
  if (checkSpelling(symbol.declaration.name))
    return nullptr;
  if (SMLoc previous = findClash(scope, symbol); previous.isValid()) {
    (void)parser.emitRedefinition(symbol.getLoc(), "'" + name + "'", previous);
    return nullptr;
  }
  Symbol *stored = &symbols.emplace_back(std::move(symbol));
  if (stored->declaration.rangeSize)
    return scope.ranges[name].prototype = stored;
  auto [stem, digits] = splitNumber(name);
  if (unsigned number; !digits.getAsInteger(10, number)) {
    std::pair<unsigned, Symbol *> &lowest = scope.lowestNumbered[stem];
    if (!lowest.second || number < lowest.first)
      lowest = {number, stored};
  }
  return scope.names[name] = stored;
}

Symbol *Scopes::lookupIn(Scope &scope, StringRef name) {
  if (Symbol *symbol = scope.names.lookup(name))
    return symbol;
  auto [stem, digits] = splitNumber(name);
  auto range = scope.ranges.find(stem);
  unsigned number;
  if (range == scope.ranges.end() || digits.getAsInteger(10, number) ||
      number >= range->second.prototype->declaration.rangeSize)
    return nullptr;
  Symbol *&member = range->second.members[number];
  if (!member) {
    member = &symbols.emplace_back(*range->second.prototype);
    member->memberName = name;
  }
  return member;
}

Symbol *Scopes::lookup(const Token &name) {
  for (Scope &scope : llvm::reverse(scopes))
    if (Symbol *symbol = lookupIn(scope, name.text))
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

static std::string suggestSpecialRegister(StringRef name) {
  SmallVector<StringRef> known;
  for (unsigned value = 0; value <= getMaxEnumValForSpecialRegister(); ++value)
    if (auto reg = static_cast<SpecialRegister>(value); !getInfo(reg).setSize)
      known.push_back(stringifySpecialRegister(reg));
  return suggestSpelling(name, known, "%");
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
  std::string suggestion = suggestSpelling(name.text, known);
  if (suggestion.empty() && name.text.starts_with("%"))
    suggestion = suggestSpecialRegister(name.text.drop_front());
  return parser.emitError(name.getLoc(),
                          "unknown name '" + name.text + "'" + suggestion);
}
