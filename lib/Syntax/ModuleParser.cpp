//===- ModuleParser.cpp - Directives at module scope ----------------------===//

#include "ModuleParser.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::ptx;

void ModuleParser::parse() {
  if (parseHeader())
    return;
  debugInfo.lookAhead();
  while (!parser.isDone()) {
    Parser::Position start = parser.getPosition();
    if (parseStatement())
      parser.recover(start, /*isInFunction=*/false);
  }
  resolveAliases();
  debugInfo.finish(module);
}

ParseResult ModuleParser::reserveRepetition(uint64_t bytes, SMLoc loc) {
  constexpr uint64_t allowance = 64 << 20, factor = 16;
  numRepeatedBytes += bytes;
  if (numRepeatedBytes <= allowance + factor * parser.getSource().size())
    return success();
  return parser.emitError(
      loc, "repeating names and lists of targets takes more than the limit "
           "of 64 MiB and 16 times the file's size");
}

bool ModuleParser::acceptNarrowAddress() {
  if (addressType.getWidth() == 32)
    return true;
  sawNarrowAddress = !statesAddressSize;
  bodyChangedModule = true;
  return sawNarrowAddress;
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
  if (StringRef text = parser.getSource(); text.contains("//") &&
                                           text.rtrim().contains('\r') &&
                                           !text.contains('\n'))
    return parser.emitError(
        SMLoc::getFromPointer(text.begin()),
        "the lines end in a carriage return alone; convert them to LF or CRLF");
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

static constexpr unsigned newestVersion = 90;

/// version ::= `.version` major `.` minor
ParseResult ModuleParser::parseVersion() {
  // For each major version from 1 on.
  static constexpr uint8_t lastMinor[] = {5, 3, 2, 3, 1, 5, 8, 8};
  Platform &platform = parser.getPlatform();
  parser.consume();
  auto [majorText, minorText] = parser.getToken().text.split('.');
  uint8_t major, minor;
  if (majorText.getAsInteger(10, major) || minorText.getAsInteger(10, minor) ||
      major == 0 || minor > 9)
    return parser.emitExpected("a version such as 8.0");
  if (major <= std::size(lastMinor) && minor > lastMinor[major - 1])
    return parser.emitError(parser.getToken().getLoc(),
                            "there is no PTX " + parser.getToken().text);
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

/// target-word ::= architecture | `debug` | texture-mode | `map_f64_to_f32`
///
/// ptxas computes in f64 in spite of `map_f64_to_f32`, so that means nothing.
ParseResult ModuleParser::parseTargetWord() {
  Platform &platform = parser.getPlatform();
  Token word;
  if (parser.parseIdentifier(word, "a target"))
    return failure();
  constexpr size_t maxWords = 64;
  if (parser.getTargetWords().size() == maxWords)
    return parser.emitError(word.getLoc())
           << "the file has more targets than the limit of " << maxWords;
  if (!parser.findTargetWord(word.text).isValid())
    parser.getTargetWords().push_back(word);
  if (word.text == "debug")
    return parser.require({30}, word);
  if (word.text == "texmode_unified" || word.text == "texmode_independent")
    return parser.require({15}, word);
  if (word.text == "map_f64_to_f32")
    return success();
  // A later version may have architectures that we have not heard of.

  if (!platform.setTarget(word.text) ||
      (!getFirstVersion(platform) && platform.version <= newestVersion))
    return parser.emitError(word.getLoc(),
                            "unknown target '" + word.text + "'");
  return parser.require({getFirstVersion(platform)}, word);
}

/// target ::= (`.target` target-word (`,` target-word)*)+
ParseResult ModuleParser::parseTarget() {
  SMLoc loc = parser.getToken().getLoc();
  if (!parser.at(".target"))
    return parser.emitExpected("'.target'");
  while (parser.consumeIf(".target"))
    if (parser.parseList([&] { return parseTargetWord(); }))
      return failure();
  unsigned sm = parser.getPlatform().sm;
  if (sm == 0)
    return parser.emitError(loc,
                            "'.target' needs an architecture such as sm_80");
  if (SMLoc word = parser.findTargetWord("map_f64_to_f32");
      word.isValid() && sm >= 13)
    return parser.emitError(
        word, "'map_f64_to_f32' is only for targets before sm_13");
  if (parser.findTargetWord("texmode_unified").isValid() &&
      parser.findTargetWord("texmode_independent").isValid())
    return parser.emitError(loc, "a file can have only one texture mode");
  module->setAttr(PTXDialect::targetAttrName,
                  builder.getStrArrayAttr(llvm::map_to_vector(
                      parser.getTargetWords(),
                      [](const Token &word) { return word.text; })));
  return success();
}

/// address-size ::= `.address_size` (`32` | `64`)
ParseResult ModuleParser::parseAddressSize() {
  if (Token directive = parser.getToken(); parser.consumeIf(".address_size")) {
    if (parser.require({23}, directive))
      return failure();
    if (!parser.at("32") && !parser.at("64"))
      return parser.emitExpected("32 or 64");
    addressType =
        builder.getIntegerType(parser.consume().text == "32" ? 32 : 64);
    statesAddressSize = true;
  }
  module->setAttr(PTXDialect::addressSizeAttrName,
                  builder.getI32IntegerAttr(addressType.getWidth()));
  return success();
}

//===----------------------------------------------------------------------===//
// Statements
//===----------------------------------------------------------------------===//

static std::optional<Linkage> parseOptionalLinkage(Parser &parser) {
  std::optional<Linkage> linkage;
  if (parser.at(Token::DotWord))
    linkage = symbolizeLinkage(parser.getToken().text.drop_front());
  if (linkage)
    parser.consume();
  return linkage;
}

ParseResult ModuleParser::parseModuleStatementInBody() {
  bodyChangedModule = true;
  if (parser.at(".target"))
    return parseTarget();
  if (parser.at(".file"))
    return debugInfo.parseFile();
  std::optional<Linkage> linkage = parseOptionalLinkage(parser);
  if (!parser.at(".func"))
    return parser.emitError(
        parser.getToken().getLoc(),
        "a variable with linkage must be outside functions");
  return parseFunction(linkage);
}

/// statement ::= linkage? (function | variables) | alias | file | section |
/// pragma
ParseResult ModuleParser::parseStatement() {
  if (parser.at(".file"))
    return debugInfo.parseFile();
  if (parser.at(".section"))
    return debugInfo.parseSection();
  if (parser.at(".pragma"))
    return parsePragma(builder);
  if (parser.at(".alias"))
    return parseAlias();
  if (parser.at(".version") || parser.at(".target") ||
      parser.at(".address_size"))
    return parser.emitError(parser.getToken().getLoc())
           << "'" << parser.getToken().text
           << "' can come only once, at the top of the file";

  std::optional<Linkage> linkage = parseOptionalLinkage(parser);
  if (parser.at(".entry") || parser.at(".func"))
    return parseFunction(linkage);
  if (atDeclaration(parser))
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
