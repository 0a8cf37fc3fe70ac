//===- TokenMutator.cpp - Mutations of tokens and lines -------------------===//
//
// Few changes of a byte get past a parser. These swap a token for one of its
// kind, and move whole lines. The rest of the corpus is the dictionary.
//
//===----------------------------------------------------------------------===//

#include "Mutators.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::ptx::fuzz;

// clang-format off
static constexpr StringLiteral kEdgeNumbers[] = {
    "0", "1", "2", "3", "4", "7", "8", "15", "16", "17", "31", "32", "33", "63",
    "64", "65", "128", "255", "256", "1024", "1025", "65535", "65536", "-1",
    "2147483647", "2147483648", "-2147483648", "4294967295", "4294967296",
    "9223372036854775807", "-9223372036854775808", "18446744073709551615",
    "18446744073709551616", "0.5", "1e400"};
// clang-format on

static bool isWordCharacter(char c) {
  return llvm::isAlnum(c) || c == '_' || c == '$';
}

/// token ::= sigil? word | any other character
static std::vector<StringRef> tokenize(StringRef text) {
  std::vector<StringRef> tokens;
  while (!text.empty()) {
    size_t sigil = StringRef("%.@^#!\"").contains(text.front());
    size_t length =
        sigil + text.drop_front(sigil).take_while(isWordCharacter).size();
    tokens.push_back(text.take_front(std::max<size_t>(length, 1)));
    text = text.drop_front(tokens.back().size());
  }
  return tokens;
}

/// Tokens of one kind can often stand for each other: numbers, `%r1` and `%r2`,
/// `.f32` and `.u8`, `i64` and `f16`.
static std::pair<char, bool> getKind(StringRef token) {
  char first = token.front();
  if (llvm::isAlnum(first))
    first = llvm::isDigit(first) ? '0' : 'a';
  return {first, first == '0' || llvm::isDigit(token.back())};
}

namespace {
/// A range of indices into a list of tokens.
struct Span {
  size_t begin, end;
};

/// Changes a text with pieces of a donor, which may be the same text.
class Mutator {
public:
  Mutator(StringRef text, StringRef donorText, Random &random)
      : tokens(tokenize(text)), donor(tokenize(donorText)), random(random) {}

  /// Makes one change, and returns the new text.
  std::string mutate();

private:
  /// The index of a token of `list` that is `wanted`, if there is one.
  std::optional<size_t> choose(ArrayRef<StringRef> list,
                               function_ref<bool(size_t)> wanted);
  size_t chooseWord();
  StringRef chooseSubstitute(size_t index);
  Span chooseLines(ArrayRef<StringRef> list, size_t count);
  std::vector<StringRef> borrow(Span span);

  void substitute(size_t index, Span span);
  void replace(Span span, ArrayRef<StringRef> replacement);

  std::vector<StringRef> tokens, donor;
  Random &random;
};
} // namespace

std::optional<size_t> Mutator::choose(ArrayRef<StringRef> list,
                                      function_ref<bool(size_t)> wanted) {
  auto indices = llvm::filter_to_vector(llvm::seq(list.size()), wanted);
  if (indices.empty())
    return std::nullopt;
  return random.pick(indices);
}

size_t Mutator::chooseWord() {
  return choose(tokens,
                [&](size_t i) { return isWordCharacter(tokens[i].back()); })
      .value_or(0);
}

StringRef Mutator::chooseSubstitute(size_t index) {
  StringRef token = tokens[index];
  if (llvm::isDigit(token.front()) && !random.oneIn(4))
    return random.pick(kEdgeNumbers);
  // A name from elsewhere would not be defined.
  ArrayRef<StringRef> source =
      StringRef("%@^").contains(token.front()) && !random.oneIn(8) ? tokens
                                                                   : donor;
  bool needsSameContext = index != 0 && !random.oneIn(2);
  std::optional<size_t> found = choose(source, [&](size_t i) {
    return source[i] != token && getKind(source[i]) == getKind(token) &&
           (!needsSameContext ||
            (i != 0 && source[i - 1] == tokens[index - 1]));
  });
  return source[found.value_or(random.below(source.size()))];
}

/// The `count` lines from the one that holds `list[index]`.
static Span findLines(ArrayRef<StringRef> list, size_t index, size_t count) {
  size_t begin = index, end = index;
  while (begin != 0 && list[begin - 1] != "\n")
    --begin;
  while (end != list.size() && count != 0)
    count -= list[end++] == "\n";
  return {begin, end};
}

Span Mutator::chooseLines(ArrayRef<StringRef> list, size_t count) {
  return findLines(list, random.below(list.size()), count);
}

/// A part of the donor, in which the text's own names replace unknown ones.
std::vector<StringRef> Mutator::borrow(Span span) {
  std::vector<StringRef> part =
      ArrayRef(donor).slice(span.begin, span.end - span.begin);
  // MLIR defines a value before an equals sign, and that name must be new.
  auto uses = llvm::find(part, "=");
  for (StringRef &token :
       llvm::make_range(uses == part.end() ? part.begin() : uses, part.end())) {
    if (!StringRef("%@^").contains(token.front()) ||
        llvm::is_contained(tokens, token))
      continue;
    if (std::optional<size_t> own = choose(tokens, [&](size_t i) {
          return tokens[i].front() == token.front();
        }))
      token = tokens[*own];
  }
  return part;
}

/// Gives the tokens in `span` that equal `tokens[index]` one substitute.
void Mutator::substitute(size_t index, Span span) {
  StringRef old = tokens[index];
  std::replace(tokens.begin() + span.begin, tokens.begin() + span.end, old,
               chooseSubstitute(index));
}

void Mutator::replace(Span span, ArrayRef<StringRef> replacement) {
  auto gap =
      tokens.erase(tokens.begin() + span.begin, tokens.begin() + span.end);
  tokens.insert(gap, replacement.begin(), replacement.end());
}

std::string Mutator::mutate() {
  if (tokens.empty() || donor.empty())
    return "";
  size_t word = chooseWord();
  size_t numLines = !random.oneIn(4) ? 1 : 1 + random.below(12);
  Span lines = chooseLines(tokens, numLines);
  auto chooseRun = [&](size_t begin, size_t size) {
    return Span{begin, std::min(begin + random.below(6), size)};
  };
  switch (random.below(10)) {
  case 0:
  case 1:
  case 2:
    substitute(word, {word, word + 1});
    break;
  case 3:
    substitute(word, findLines(tokens, word, numLines));
    break;
  case 4:
    substitute(word, {0, tokens.size()});
    break;
  case 5: {
    // The runs start alike, so that the new one fits in.
    size_t start = choose(donor, [&](size_t i) {
                     return getKind(donor[i]) == getKind(tokens[word]);
                   }).value_or(0);
    replace(chooseRun(word, tokens.size()),
            borrow(chooseRun(start, donor.size())));
    break;
  }
  case 6:
    replace(lines, {});
    break;
  case 7: {
    std::vector<StringRef> moved(tokens.begin() + lines.begin,
                                 tokens.begin() + lines.end);
    replace(lines, {});
    size_t place = findLines(tokens, random.below(tokens.size() + 1), 0).begin;
    replace({place, place}, moved);
    break;
  }
  case 8:
    replace({lines.begin, lines.begin}, borrow(chooseLines(donor, numLines)));
    break;
  default:
    replace(lines, borrow(chooseLines(donor, numLines)));
  }
  return llvm::join(tokens, "");
}

std::string ptx::fuzz::mutateTokens(StringRef text, StringRef donor,
                                    Random &random) {
  return Mutator(text, donor, random).mutate();
}
