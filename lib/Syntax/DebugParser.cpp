//===- DebugParser.cpp - Reads `.file`, `.loc` and `.section` -------------===//

#include "DebugParser.h"

#include "Constant.h"
#include "PTX/Dialect/PTX/IR/SourceLocations.h"
#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace mlir::ptx;

void DebugParser::lookAhead() {
  StringRef source = parser.getSource();
  mayHaveSections = source.contains(".section");
  for (size_t start = source.find(".file"); start != StringRef::npos;
       start = source.find(".file", start + 1)) {
    StringRef before = source.take_front(start).rtrim(" \t");
    if (before.empty() || !StringRef("\n;}\"").contains(before.back()))
      continue;
    constexpr size_t maxLength = 8192;
    Lexer lexer(source.substr(start + strlen(".file"), maxLength));
    Token number = lexer.lex(), name = lexer.lex();
    unsigned index;
    if (!number.text.getAsInteger(0, index) && llvm::isUInt<31>(index) &&
        name.is(Token::String))
      fileNames[index] = StringAttr::get(parser.getContext(),
                                         name.text.drop_front().drop_back());
  }
}

/// file ::= `.file` index string (`,` timestamp (`,` size)?)?
ParseResult DebugParser::parseFile() {
  SMLoc loc = parser.consume().getLoc();
  unsigned index;
  StringRef name;
  if (parser.parseCount(index, "a file number") || parser.parseString(name))
    return failure();
  for (unsigned count = 0; count < 2 && parser.consumeIf(Token::Comma); ++count)
    if (!parser.consumeIf(Token::Number))
      return parser.emitExpected("a number");
  fileNames[index] = StringAttr::get(parser.getContext(), name);
  if (auto [entry, isNew] = declaredFiles.try_emplace(index, loc); !isNew)
    (void)parser.emitRedefinition(loc, "file " + Twine(index), entry->second);
  return success();
}

//===----------------------------------------------------------------------===//
// Positions
//===----------------------------------------------------------------------===//

/// position ::= file line column
ParseResult DebugParser::parsePosition(FileLineColLoc &position) {
  unsigned file, line, column;
  if (parser.parseCount(file, "a file number") ||
      parser.parseCount(line, "a line") ||
      parser.parseCount(column, "a column"))
    return failure();
  if (StringAttr name = fileNames.lookup(file))
    position = FileLineColLoc::get(name, line, column);
  return success();
}

/// function-name ::= `function_name` (label | section-name) (`+` offset)?
ParseResult DebugParser::parseFunctionName(StringAttr &name) {
  if (!parser.consumeIf("function_name"))
    return parser.emitExpected("'function_name'");
  if (!parser.at(Token::Identifier) && !parser.at(Token::DotWord))
    return parser.emitExpected("a label");
  Token label = parser.consume();
  if (label.is(Token::Identifier))
    functionNames.try_emplace(label.text, label.getLoc());
  unsigned offset = 0;
  if (parser.consumeIf(Token::Plus) && parser.parseCount(offset, "an offset"))
    return failure();
  name = StringAttr::get(parser.getContext(),
                         offset ? label.text + "+" + Twine(offset)
                                : Twine(label.text));
  return success();
}

/// loc ::= `.loc` position (`,` function-name `,` `inlined_at` position)?
ParseResult DebugParser::parseLoc(LocationAttr &frames) {
  parser.consume();
  SourceFrame frame;
  if (parsePosition(frame.position))
    return failure();
  Frames result{frame.position};
  if (parser.consumeIf(Token::Comma)) {
    if (parseFunctionName(frame.function) || parser.expect(Token::Comma))
      return failure();
    SMLoc loc = parser.getToken().getLoc();
    if (!parser.consumeIf("inlined_at"))
      return parser.emitExpected("'inlined_at'");
    FileLineColLoc call;
    if (parsePosition(call))
      return failure();
    if (call && !seenPositions.contains(call))
      return parser.emitError(
          loc, "'inlined_at' needs the position of an earlier '.loc'");
    Frames caller = inlinedFrames.lookup(call);
    if (!caller.location || caller.depth == maxNesting)
      caller = {call};
    if (frame.position && call)
      result = {getInlinedLocation(frame, caller.location), caller.depth + 1};
  }
  if (frame.position) {
    seenPositions.insert(frame.position);
    inlinedFrames[frame.position] = result;
  }
  frames = result.location;
  return success();
}

//===----------------------------------------------------------------------===//
// Sections
//===----------------------------------------------------------------------===//

/// numbers ::= `-`? integer (`,` `-`? integer)*
ParseResult DebugParser::parseNumbers(unsigned width,
                                      SmallVectorImpl<APInt> &numbers) {
  return parser.parseList([&]() -> ParseResult {
    SMLoc loc = parser.getToken().getLoc();
    bool isNegative = parser.consumeIf(Token::Minus);
    Constant number;
    if (!parser.at(Token::Number))
      return parser.emitExpected("a number");
    if (parseLiteral(parser, number))
      return failure();
    uint64_t limit =
        isNegative ? uint64_t{1} << (width - 1) : llvm::maxUIntN(width);
    // ptxas checks only the narrow types.
    if (!number.isInteger() || (width < 32 && number.bits > limit))
      return parser.emitError(loc)
             << "expected an integer of " << width << " bits";
    numbers.push_back(
        APInt(64, isNegative ? -number.bits : number.bits).trunc(width));
    return success();
  });
}

/// reference ::= (label | section-name) (`+` offset | `-` label)?
ParseResult DebugParser::parseReference(unsigned width, Attribute &reference) {
  Builder builder(parser.getContext());
  Token name = parser.consume();
  if (width < 32)
    return parser.emitError(name.getLoc(), "an address needs '.b32' or '.b64'");
  NamedAttrList fields;
  fields.set("width", builder.getI32IntegerAttr(width));
  fields.set("name", builder.getStringAttr(name.text));
  if (parser.consumeIf(Token::Plus)) {
    unsigned offset;
    if (parser.parseCount(offset, "an offset"))
      return failure();
    fields.set("plus", builder.getI32IntegerAttr(offset));
  } else if (parser.consumeIf(Token::Minus)) {
    if (parser.parseIdentifier(name, "a label"))
      return failure();
    fields.set("minus", builder.getStringAttr(name.text));
  }
  reference = fields.getDictionary(parser.getContext());
  return success();
}

/// The N of `.bN`; 0 for any other token.
static unsigned getDataWidth(const Token &token) {
  return llvm::StringSwitch<unsigned>(token.text)
      .Case(".b8", 8)
      .Case(".b16", 16)
      .Case(".b32", 32)
      .Case(".b64", 64)
      .Default(0);
}

static bool isSectionName(const Token &token) {
  return token.is(Token::DotWord) && !isDirective(token.text);
}

/// section-line ::= label `:` | type reference | type numbers
ParseResult
DebugParser::parseSectionLine(SmallVectorImpl<Attribute> &contents) {
  MLIRContext *context = parser.getContext();
  if (parser.at(Token::Identifier)) {
    Token label = parser.consume();
    auto [entry, isNew] = sectionLabels.try_emplace(label.text, label.getLoc());
    if (!isNew)
      return parser.emitRedefinition(label, entry->second);
    contents.push_back(StringAttr::get(context, label.text));
    return parser.expect(Token::Colon);
  }
  unsigned width = getDataWidth(parser.getToken());
  if (width == 0)
    return parser.emitExpected("data, a label or '}'");
  auto isReference = [](const Token &token) {
    return token.is(Token::Identifier) || isSectionName(token);
  };
  if (isReference(parser.peek())) {
    parser.consume();
    return parseReference(width, contents.emplace_back());
  }

  // Compilers give each byte a line; such a run becomes one attribute.
  SmallVector<APInt> numbers;
  do {
    parser.consume();
    if (parseNumbers(width, numbers))
      return failure();
  } while (getDataWidth(parser.getToken()) == width &&
           !isReference(parser.peek()));
  auto type = RankedTensorType::get(static_cast<int64_t>(numbers.size()),
                                    IntegerType::get(context, width));
  contents.push_back(DenseElementsAttr::get(type, numbers));
  return success();
}

/// section ::= `.section` section-name `{` section-line* `}`
ParseResult DebugParser::parseSection() {
  parser.consume();
  if (!isSectionName(parser.getToken()))
    return parser.emitExpected("a name such as '.debug_info'");
  Builder builder(parser.getContext());
  SmallVector<Attribute> contents{builder.getStringAttr(parser.consume().text)};
  if (parser.expect(Token::LBrace))
    return failure();
  while (!parser.consumeIf(Token::RBrace))
    if (parseSectionLine(contents))
      return failure();
  sections.push_back(builder.getArrayAttr(contents));
  return success();
}

void DebugParser::finish(ModuleOp module) {
  if (parser.hadError())
    return;
  for (auto [label, use] : functionNames)
    if (!sectionLabels.contains(label) && !parser.isOverErrorLimit())
      parser.emitError(use, "no section has the label '" + label + "'");
  if (sections.empty()) {
    if (SMLoc loc = parser.findTargetWord("debug"); loc.isValid())
      parser.emitError(loc, "'debug' needs a '.section' of debug information");
    return;
  }

  Builder builder(parser.getContext());
  NamedAttrList files;
  for (unsigned index : llvm::make_first_range(declaredFiles))
    files.append(std::to_string(index), fileNames.lookup(index));
  DictionaryAttr metadata = builder.getDictionaryAttr(
      {builder.getNamedAttr("files", files.getDictionary(builder.getContext())),
       builder.getNamedAttr("sections", builder.getArrayAttr(sections))});
  module->setLoc(builder.getFusedLoc({module.getLoc()}, metadata));
}
