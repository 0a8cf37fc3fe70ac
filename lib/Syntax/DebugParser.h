//===- DebugParser.h - Reads `.file`, `.loc` and `.section` -----*- C++ -*-===//
//
// All that they say is kept in locations, as docs/dialect.md describes.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_SYNTAX_DEBUGPARSER_H
#define PTX_SYNTAX_DEBUGPARSER_H

#include "Parser.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::ptx {

class DebugParser {
public:
  explicit DebugParser(Parser &parser) : parser(parser) {}

  /// Compilers put `.file` and `.section` after the code that needs them.
  void lookAhead();
  /// Whether a section may refer to the labels of the code.
  bool mayNeedLabels() const { return mayHaveSections; }

  ParseResult parseFile();
  ParseResult parseSection();
  /// `frames` is null if the file of the position is not declared.
  ParseResult parseLoc(LocationAttr &frames);
  void beginFunction() { inlinedFrames.clear(); }

  /// Checks the references, and gives the sections to the module's location.
  void finish(ModuleOp module);

private:
  struct Frames {
    LocationAttr location;
    unsigned depth = 0;
  };

  ParseResult parsePosition(FileLineColLoc &position);
  ParseResult parseFunctionName(StringAttr &name);
  ParseResult parseSectionLine(SmallVectorImpl<Attribute> &contents);
  ParseResult parseNumbers(unsigned width, SmallVectorImpl<APInt> &numbers);
  ParseResult parseReference(unsigned width, Attribute &reference);

  Parser &parser;
  bool mayHaveSections = false;
  DenseMap<unsigned, StringAttr> fileNames;
  llvm::MapVector<unsigned, SMLoc> declaredFiles;
  SmallVector<Attribute> sections;
  DenseMap<StringRef, SMLoc> sectionLabels;
  /// The first use of each label as a `function_name`.
  llvm::MapVector<StringRef, SMLoc> functionNames;
  DenseSet<Attribute> seenPositions;
  /// What the function's latest `.loc` for each position said.
  DenseMap<Attribute, Frames> inlinedFrames;
};

} // namespace mlir::ptx

#endif // PTX_SYNTAX_DEBUGPARSER_H
