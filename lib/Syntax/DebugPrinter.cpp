//===- DebugPrinter.cpp - Writes `.file`, `.loc` and `.section` -----------===//

#include "DebugPrinter.h"

#include "ModulePrinter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::ptx;

static bool isSectionName(StringRef name) {
  return name.consume_front(".") && isIdentifier(name);
}

static StringRef getString(Attribute attribute) {
  auto string = dyn_cast_if_present<StringAttr>(attribute);
  return string ? string.getValue() : StringRef();
}

static StringRef getLabelInPTX(Block &block) {
  auto named = dyn_cast<NameLoc>(block.back().getLoc());
  return named ? named.getName().getValue() : StringRef();
}

DebugPrinter::DebugPrinter(ModuleOp module) {
  auto fused = dyn_cast<FusedLoc>(module.getLoc());
  auto metadata = dyn_cast_if_present<DictionaryAttr>(
      fused ? fused.getMetadata() : nullptr);
  auto all = metadata ? metadata.getAs<ArrayAttr>("sections") : nullptr;
  if (!all)
    return;
  if (auto declared = metadata.getAs<DictionaryAttr>("files"))
    readFiles(declared);
  isWhole = llvm::all_of(all, [&](Attribute s) { return readSection(s); }) &&
            !all.empty() && resolveReferences(module);
  if (isWhole)
    return;

  // The names of inlined functions hold whatever happens to the code.
  SmallVector<ArrayAttr> wellFormed = std::exchange(sections, {});
  defined.clear();
  for (ArrayAttr section : wellFormed)
    if (getString(section[0]) == ".debug_str" &&
        llvm::none_of(section, llvm::IsaPred<DictionaryAttr>))
      readSection(section);
  referenced.clear();
}

void DebugPrinter::readFiles(DictionaryAttr declared) {
  for (NamedAttribute file : declared) {
    auto name = dyn_cast<StringAttr>(file.getValue());
    unsigned number;
    if (name && !file.getName().getValue().getAsInteger(10, number)) {
      files[number] = name;
      fileNumbers.try_emplace(name, number);
    }
  }
}

/// Returns false if `attribute` is not a section as the importer makes it.
bool DebugPrinter::readSection(Attribute attribute) {
  auto section = dyn_cast<ArrayAttr>(attribute);
  if (!section || section.empty() || !isSectionName(getString(section[0])))
    return false;
  auto readItem = [&](Attribute item) {
    if (auto numbers = dyn_cast<DenseIntElementsAttr>(item))
      return numbers.getElementType().isInteger() &&
             llvm::is_contained(
                 {8u, 16u, 32u, 64u},
                 numbers.getElementType().getIntOrFloatBitWidth());
    auto reference = dyn_cast<DictionaryAttr>(item);
    if (!reference) {
      defined.insert(getString(item));
      return isIdentifier(getString(item));
    }
    referenced.insert(getString(reference.get("name")));
    if (Attribute subtrahend = reference.get("minus"))
      referenced.insert(getString(subtrahend));
    return reference.getAs<IntegerAttr>("width") != nullptr;
  };
  if (!llvm::all_of(llvm::drop_begin(section), readItem))
    return false;
  defined.insert(getString(section[0]));
  sections.push_back(section);
  return true;
}

bool DebugPrinter::resolveReferences(ModuleOp module) {
  DenseSet<StringRef> known = defined;
  for (auto symbol : module.getOps<SymbolOpInterface>()) {
    known.insert(symbol.getName());
    if (StringRef own = symbol.getName().split('.').second; !own.empty())
      hoisted.try_emplace(own, symbol.getName());
  }
  for (FuncOp func : module.getOps<FuncOp>()) {
    for (unsigned index = 0; index < func.getNumArguments(); ++index)
      if (ParamAttr param = func.getParam(index))
        known.insert(param.getName());
    for (Block &block : func)
      known.insert(getLabelInPTX(block));
    for (FrameVariableOp variable : func.getOps<FrameVariableOp>())
      known.insert(variable.getName());
  }
  for (StringRef name : known)
    hoisted.erase(name);
  return llvm::all_of(referenced, [&](StringRef name) {
    return isSectionName(name) ||
           (isIdentifier(name) &&
            (known.contains(name) || hoisted.contains(name)));
  });
}

StringRef DebugPrinter::getLabel(Block &block) const {
  StringRef label = getLabelInPTX(block);
  return referenced.contains(label) ? label : StringRef();
}

std::string DebugPrinter::spellPosition(FileLineColLoc position) {
  unsigned unused = files.empty() ? 1 : files.rbegin()->first + 1;
  unsigned file =
      fileNumbers.try_emplace(position.getFilename(), unused).first->second;
  files.try_emplace(file, position.getFilename());
  return llvm::formatv("{0} {1} {2}", file, position.getLine(),
                       position.getColumn());
}

/// ptxas wants a `.loc` for each call before one for the code inlined there.
SmallVector<std::string>
DebugPrinter::spellFrames(ArrayRef<SourceFrame> frames) {
  SmallVector<std::string> lines;
  std::string call;
  for (const SourceFrame &frame : llvm::reverse(frames)) {
    std::string position = spellPosition(frame.position);
    lines.push_back("\t.loc " + position);
    StringRef function = getString(frame.function);
    auto [label, offset] = function.split('+');
    if (defined.contains(label) && llvm::all_of(offset, llvm::isDigit))
      lines.back() +=
          (", function_name " + function + ", inlined_at " + call).str();
    call = std::move(position);
  }
  return lines;
}

static void printNumbers(raw_ostream &os, DenseIntElementsAttr numbers) {
  constexpr size_t numbersPerLine = 16;
  size_t count = 0;
  for (const APInt &number : numbers) {
    if (count++ % numbersPerLine == 0)
      os << "\n\t.b" << number.getBitWidth() << ' ';
    else
      os << ", ";
    // ptxas reads a 64-bit number as a signed one.
    number.print(os, /*isSigned=*/number.getBitWidth() == 64);
  }
}

void DebugPrinter::print(raw_ostream &os,
                         function_ref<StringRef(StringRef)> getName) const {
  for (auto [number, name] : files)
    os << ".file " << number << ' ' << quote(name) << '\n';
  auto printReference = [&](DictionaryAttr reference) {
    StringRef name = getString(reference.get("name"));
    os << "\n\t.b" << reference.getAs<IntegerAttr>("width").getValue() << ' '
       << getName(hoisted.lookup_or(name, name));
    if (auto offset = reference.getAs<IntegerAttr>("plus"))
      os << '+' << offset.getValue();
    if (Attribute subtrahend = reference.get("minus"))
      os << '-' << getString(subtrahend);
  };
  for (ArrayAttr section : sections) {
    os << ".section " << getString(section[0]) << " {";
    for (Attribute item : llvm::drop_begin(section)) {
      if (auto numbers = dyn_cast<DenseIntElementsAttr>(item))
        printNumbers(os, numbers);
      else if (auto reference = dyn_cast<DictionaryAttr>(item))
        printReference(reference);
      else
        os << '\n' << getString(item) << ':';
    }
    os << "\n}\n";
  }
}
