//===- DebugPrinter.h - Writes `.file`, `.loc` and `.section` ---*- C++ -*-===//

#ifndef PTX_SYNTAX_DEBUGPRINTER_H
#define PTX_SYNTAX_DEBUGPRINTER_H

#include "PTX/Dialect/PTX/IR/SourceLocations.h"
#include "mlir/IR/BuiltinOps.h"

#include <map>

namespace mlir::ptx {

/// DWARF refers to the code by its labels and by the names of its registers and
/// variables. So the sections are written only while the module still has all
/// that they name, and the code then keeps its names.
class DebugPrinter {
public:
  explicit DebugPrinter(ModuleOp module);

  bool keepsNames() const { return isWhole; }
  /// The name under which the sections refer to `block`; empty if they do not.
  StringRef getLabel(Block &block) const;
  /// The `.loc` lines that say `frames`.
  SmallVector<std::string> spellFrames(ArrayRef<SourceFrame> frames);
  /// Prints the files and the sections. `getName` renames a symbol.
  void print(raw_ostream &os, function_ref<StringRef(StringRef)> getName) const;

private:
  void readFiles(DictionaryAttr declared);
  bool readSection(Attribute attribute);
  bool resolveReferences(ModuleOp module);
  std::string spellPosition(FileLineColLoc position);

  bool isWhole = false;
  SmallVector<ArrayAttr> sections;
  /// The names and the labels of `sections`.
  DenseSet<StringRef> defined;
  DenseSet<StringRef> referenced;
  /// The symbols of the variables of functions, by their names in the PTX.
  DenseMap<StringRef, StringRef> hoisted;
  std::map<unsigned, StringAttr> files;
  DenseMap<StringAttr, unsigned> fileNumbers;
};

} // namespace mlir::ptx

#endif // PTX_SYNTAX_DEBUGPRINTER_H
