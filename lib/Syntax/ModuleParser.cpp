//===- ModuleParser.cpp - Directives at module scope ----------------------===//

#include "ModuleParser.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::ptx;

void ModuleParser::parse() {
  if (parseHeader())
    return;
  findSourceFiles();
  while (!parser.isDone()) {
    Parser::Position start = parser.getPosition();
    if (parseStatement())
      parser.recover(start, /*isInFunction=*/false);
  }
  resolveAliases();
}

ParseResult ModuleParser::require(const Requirement &requirement, SMLoc loc,
                                  const Twine &what) {
  std::string unmet = requirement.describeUnmet(platform);
  if (unmet.empty())
    return success();
  return parser.emitError(loc, "'" + what + "' " + unmet);
}

ArrayRef<MnemonicMatch> ModuleParser::match(StringRef mnemonic) {
  auto [entry, isNew] = mnemonics.try_emplace(mnemonic);
  if (isNew)
    entry->second = matchMnemonic(parser.getContext(), mnemonic);
  return entry->second;
}

//===----------------------------------------------------------------------===//
// The header
//===----------------------------------------------------------------------===//

/// Names the language of a text that does not start as PTX does.
static StringRef identifyText(StringRef text) {
  if (text.contains("__global__") || text.contains("__device__"))
    return "CUDA source; 'nvcc -ptx' compiles it to PTX";
  if (text.contains("target triple") || text.contains("\ndefine "))
    return "LLVM IR; 'llc -march=nvptx64' compiles it to PTX";
  if (text.contains("Fatbin ptx code"))
    return "a listing from cuobjdump; keep one module, from its '.version' on";
  if (text.contains("ptx.func") || text.contains("func.func"))
    return "MLIR";
  return {};
}

/// header ::= version target address-size?
ParseResult ModuleParser::parseHeader() {
  SMLoc loc = parser.getToken().getLoc();
  if (parser.at(Token::End))
    return parser.emitError(loc,
                            "the file is empty; PTX starts with '.version'");
  if (!parser.at(".version")) {
    if (StringRef kind = identifyText(parser.getSource()); !kind.empty())
      return parser.emitError(loc, "this is not PTX: it looks like " + kind);
    return parser.emitExpected("'.version'");
  }
  return failure(parseVersion() || parseTarget() || parseAddressSize());
}

/// version ::= `.version` major `.` minor
ParseResult ModuleParser::parseVersion() {
  constexpr unsigned newestVersion = 90;
  parser.consume();
  auto [majorText, minorText] = parser.getToken().text.split('.');
  uint8_t major, minor;
  if (majorText.getAsInteger(10, major) || minorText.getAsInteger(10, minor) ||
      major == 0 || minor > 9)
    return parser.emitExpected("a version such as 8.0");
  platform.version = 10 * major + minor;
  if (platform.version > newestVersion)
    emitWarning(parser.getLoc())
        << "PTX " << parser.getToken().text
        << " is newer than 9.0, the last known version";
  parser.consume();
  module->setAttr(PTXDialect::versionAttrName,
                  builder.getI32IntegerAttr(platform.version));
  return success();
}

/// The version that introduced an architecture; 0 for one that is not known.
static unsigned getFirstVersion(const Platform &platform) {
  static constexpr std::pair<unsigned, unsigned> versions[] = {
      {10, 10},  {11, 10},  {12, 12}, {13, 12}, {20, 20},  {21, 20},  {30, 30},
      {32, 40},  {35, 31},  {37, 41}, {50, 40}, {52, 41},  {53, 42},  {60, 50},
      {61, 50},  {62, 50},  {70, 60}, {72, 61}, {75, 63},  {80, 70},  {86, 71},
      {87, 74},  {88, 90},  {89, 78}, {90, 78}, {100, 86}, {101, 86}, {103, 88},
      {110, 90}, {120, 87}, {121, 88}};
  for (auto [sm, version] : versions) {
    if (sm != platform.sm)
      continue;
    if (platform.suffix == 'a')
      return sm >= 90 ? std::max(version, 80u) : 0;
    if (platform.suffix == 'f')
      return sm >= 100 ? std::max(version, 88u) : 0;
    return version;
  }
  return 0;
}

/// target ::= (`.target` word (`,` word)*)+
ParseResult ModuleParser::parseTarget() {
  SMLoc loc = parser.getToken().getLoc();
  if (!parser.at(".target"))
    return parser.emitExpected("'.target'");
  SmallVector<StringRef> words;
  auto parseWord = [&]() -> ParseResult {
    Token word;
    if (parser.parseIdentifier(word, "a target"))
      return failure();
    words.push_back(word.text);
    if (llvm::is_contained({"debug", "texmode_unified", "texmode_independent"},
                           word.text))
      return success();
    if (word.text == "map_f64_to_f32")
      return parser.emitError(word.getLoc(),
                              "'map_f64_to_f32' is not supported");
    // A later version may have architectures that we have not heard of.
    if (!platform.setTarget(word.text) ||
        (!getFirstVersion(platform) && platform.version <= 90))
      return parser.emitError(word.getLoc(),
                              "unknown target '" + word.text + "'");
    return require({getFirstVersion(platform)}, word.getLoc(), word.text);
  };
  while (parser.consumeIf(".target"))
    if (parser.parseList(parseWord))
      return failure();
  if (platform.sm == 0)
    return parser.emitError(loc,
                            "'.target' needs an architecture such as sm_80");
  module->setAttr(PTXDialect::targetAttrName, builder.getStrArrayAttr(words));
  return success();
}

/// address-size ::= `.address_size` (`32` | `64`)
ParseResult ModuleParser::parseAddressSize() {
  // ptxas assumes 64 bits, but files older than the directive were seldom so.
  unsigned size = platform.version < 23 ? 32 : 64;
  if (parser.consumeIf(".address_size")) {
    if (!parser.at("32") && !parser.at("64"))
      return parser.emitExpected("32 or 64");
    size = parser.consume().text == "32" ? 32 : 64;
  }
  addressType = builder.getIntegerType(size);
  module->setAttr(PTXDialect::addressSizeAttrName,
                  builder.getI32IntegerAttr(size));
  return success();
}

//===----------------------------------------------------------------------===//
// Statements
//===----------------------------------------------------------------------===//

/// statement ::= linkage? (function | variables) | alias | file | section |
/// pragma
ParseResult ModuleParser::parseStatement() {
  if (parser.at(".file"))
    return parseFile();
  if (parser.at(".section"))
    return parseSection();
  if (parser.at(".pragma"))
    return parsePragma(builder);
  if (parser.at(".alias"))
    return parseAlias();
  if (parser.at(".version") || parser.at(".target") ||
      parser.at(".address_size"))
    return parser.emitError(parser.getToken().getLoc())
           << "'" << parser.getToken().text
           << "' can come only once, at the top of the file";

  std::optional<Linkage> linkage;
  if (parser.at(Token::DotWord))
    linkage = symbolizeLinkage(parser.getToken().text.drop_front());
  if (linkage)
    parser.consume();
  if (parser.at(".entry") || parser.at(".func"))
    return parseFunction(linkage);
  if (atStateSpace(parser))
    return parseVariables(linkage);
  return parser.emitExpected("a function, a variable or a directive");
}

/// pragma ::= `.pragma` string (`,` string)* `;`
ParseResult ModuleParser::parsePragma(OpBuilder &builder) {
  Location loc = parser.getLoc(parser.consume().getLoc());
  auto parseText = [&]() -> ParseResult {
    StringRef text;
    if (parser.parseString(text))
      return failure();
    PragmaOp::create(builder, loc, text);
    return success();
  };
  return failure(parser.parseList(parseText) ||
                 parser.expect(Token::Semicolon));
}

/// Compilers put `.file` after the `.loc`s that need it, so look ahead.
void ModuleParser::findSourceFiles() {
  StringRef source = parser.getSource();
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
      sourceFiles[index] =
          builder.getStringAttr(name.text.drop_front().drop_back());
  }
}

/// file ::= `.file` index string (`,` timestamp `,` size)?
ParseResult ModuleParser::parseFile() {
  parser.consume();
  unsigned index;
  StringRef name;
  if (parser.parseCount(index, "a file number") || parser.parseString(name))
    return failure();
  while (parser.consumeIf(Token::Comma))
    if (!parser.consumeIf(Token::Number))
      return parser.emitExpected("a number");
  return success();
}

/// section ::= `.section` name `{` (label `:` | type datum (`,` datum)*)* `}`
/// datum ::= `-`? term ([+-] term)*
///
/// The contents are DWARF for NVIDIA's debugger, and are not kept.
ParseResult ModuleParser::parseSection() {
  parser.consume();
  auto parseTerm = [&]() -> ParseResult {
    if (parser.consumeIf(Token::Number) ||
        parser.consumeIf(Token::Identifier) || parser.consumeIf(Token::DotWord))
      return success();
    return parser.emitExpected("a number or a name");
  };
  auto parseDatum = [&]() -> ParseResult {
    do {
      parser.consumeIf(Token::Minus);
      if (parseTerm())
        return failure();
    } while (parser.consumeIf(Token::Plus) || parser.at(Token::Minus));
    return success();
  };

  if (parseTerm() || parser.expect(Token::LBrace))
    return failure();
  while (!parser.consumeIf(Token::RBrace)) {
    if (parser.consumeIf(Token::Identifier)) {
      if (parser.expect(Token::Colon))
        return failure();
      continue;
    }
    if (!llvm::is_contained({".b8", ".b16", ".b32", ".b64"},
                            parser.getToken().text))
      return parser.emitExpected("data, a label or '}'");
    parser.consume();
    if (parser.parseList(parseDatum))
      return failure();
  }
  return success();
}
