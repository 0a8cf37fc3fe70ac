//===- PermuteBytes.cpp - Byte permutations in simpler ops ----------------===//

#include "PTX/Support/KnownBits.h"
#include "Primitives.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::simt;
using llvm::KnownBits;
using ptx::Int;

constexpr unsigned kBytes = 4;
/// The lowest bit of each nibble of a selector, and of each byte of a word.
constexpr uint32_t kEachNibble = 0x1111, kEachByte = 0x01010101;
/// The bits of a nibble that choose the high word, and that ask for the sign.
constexpr unsigned kWordBit = 2, kSignBit = 3;

static unsigned getIndex(uint32_t selector, unsigned position) {
  return selector >> (4 * position) & 7;
}

/// Ones in each byte for which `bit` is set in the selector's nibble.
static Int getByteMask(const Int &selector, unsigned bit) {
  Int flags = selector.lshr(bit) & kEachNibble;
  flags = (flags * 0x101) & 0x00110011;
  return ((flags * 0x11) & kEachByte) * 0xff;
}

/// The bits of `ifSet` where `mask` has ones, and elsewhere those of `ifClear`.
static Int mergeBits(const Int &mask, const Int &ifSet, const Int &ifClear) {
  Int kept = ifClear & ~mask;
  return kept | (ifSet & mask);
}

namespace {
/// The eight bytes of two words. The selectors here do not ask for signs.
class Bytes {
public:
  Bytes(ValueBuilder &builder, const TargetDescription &target, const Int &low,
        const Int &high)
      : builder(builder), target(target), words{low, high},
        vectorType(VectorType::get(kBytes, builder.getI8Type())) {}

  Int pick(uint32_t selector) const;
  Int pick(const Int &selector) const;
  std::optional<Int> pickSignedField(uint32_t selector) const;

private:
  Int shuffle(ArrayRef<int64_t> indices) const;
  Int lookUp(const Int &selector) const;

  ValueBuilder &builder;
  const TargetDescription &target;
  std::array<Int, 2> words;
  VectorType vectorType;
};
} // namespace

Int Bytes::shuffle(ArrayRef<int64_t> indices) const {
  Value low = builder.bitcast(words[0], vectorType);
  Value high = builder.bitcast(words[1], vectorType);
  Value bytes = vector::ShuffleOp::create(builder, low, high, indices);
  return builder.wrap(builder.bitcast(bytes, builder.getI32Type()));
}

/// The bytes that move equally far, from one word, share a shift and a mask.
Int Bytes::pick(uint32_t selector) const {
  llvm::SmallMapVector<std::pair<unsigned, int>, uint32_t, kBytes> masks;
  uint32_t constantBytes = 0, variableMask = 0;
  std::array<int64_t, kBytes> indices{};
  unsigned anyVariable = 0;
  for (unsigned position : llvm::seq(kBytes)) {
    unsigned index = getIndex(selector, position), place = index % kBytes;
    indices[position] = index;
    if (std::optional<uint64_t> word = words[index / kBytes].getConstant()) {
      constantBytes |= (*word >> (8 * place) & 0xff) << (8 * position);
      continue;
    }
    int distance = static_cast<int>(position) - static_cast<int>(place);
    masks[{index / kBytes, 8 * distance}] |= 0xffU << (8 * position);
    variableMask |= 0xffU << (8 * position);
    anyVariable = index;
  }

  // Drivers take a shuffle apart if another op reads one of its bytes, which
  // costs more than two shifts. They do so too if they find a constant in it.
  bool isShared = llvm::any_of(words, [](const Int &word) {
    return !word.getConstant() && word.getValue().hasNUsesOrMore(2);
  });
  if (target.byteShuffles && masks.size() > (isShared ? 2U : 1U)) {
    for (int64_t &index : indices)
      if (words[index / kBytes].getConstant())
        index = anyVariable;
    return (shuffle(indices) & variableMask) | constantBytes;
  }
  Int result = builder.word(constantBytes);
  for (auto [source, mask] : masks) {
    auto [word, distance] = source;
    Int moved =
        distance < 0 ? words[word].lshr(-distance) : words[word] << distance;
    result = result | (moved & mask);
  }
  return result;
}

/// The result, if it is one or two bytes with their sign extended.
std::optional<Int> Bytes::pickSignedField(uint32_t selector) const {
  unsigned first = getIndex(selector, 0);
  const Int &word = words[first / kBytes];
  if (selector == first * kEachNibble + 0x8880)
    return word.field(8 * (first % kBytes), 8, /*isSigned=*/true);
  if (first % 2 == 0 && selector == first * kEachNibble + 0x9910)
    return word.field(8 * (first % kBytes), 16, /*isSigned=*/true);
  return std::nullopt;
}

/// Shifts each byte down from the pair of words.
Int Bytes::lookUp(const Int &selector) const {
  Int pair = words[0].zext(64);
  pair = pair | (words[1].zext(64) << 32);
  SmallVector<Int, kBytes> shifted;
  for (unsigned position : llvm::seq(kBytes)) {
    Int amount =
        position == 0 ? selector << 3 : selector.lshr(4 * position - 3);
    shifted.push_back(pair.lshr(amount & 0x38).trunc(32));
  }
  if (target.byteShuffles) {
    auto bytes = llvm::map_to_vector(
        shifted, [](const Int &word) -> Value { return word.trunc(8); });
    return builder.wrap(
        builder.bitcast(builder.pack(vectorType, bytes), builder.getI32Type()));
  }
  Int result = builder.word(0);
  for (auto [position, word] : llvm::enumerate(shifted))
    result = result.withField(8 * position, 8, word);
  return result;
}

Int Bytes::pick(const Int &selector) const {
  const KnownBits &known = selector.getKnownBits();
  auto isKnown = [&](uint32_t bits) {
    return ((known.Zero | known.One).getZExtValue() & bits) == bits;
  };
  auto ones = static_cast<uint32_t>(known.One.getZExtValue());
  if (isKnown(7 * kEachNibble))
    return pick(ones);
  if (!isKnown(3 * kEachNibble))
    return lookUp(selector);
  // Only the word is open.
  constexpr uint32_t kFromHigh = kEachNibble << kWordBit;
  Int ofLow = pick(ones & ~kFromHigh), ofHigh = pick(ones | kFromHigh);
  return mergeBits(getByteMask(selector, kWordBit), ofHigh, ofLow);
}

Int simt::permuteBytes(ValueBuilder &builder, const TargetDescription &target,
                       const Int &low, const Int &high, const Int &selector) {
  Bytes bytes(builder, target, low, high);
  KnownBits known = selector.getConstant() ? selector.getKnownBits()
                                           : ptx::computeKnownBits(selector);
  if (known.isConstant())
    if (std::optional<Int> field =
            bytes.pickSignedField(known.getConstant().getZExtValue() & 0xffff))
      return *field;

  Int refined = known.isConstant() ? Int(builder, known.getConstant())
                                   : Int(builder, selector, known);
  Int picked = bytes.pick(refined);
  Int wantsSign = getByteMask(refined, kSignBit);
  if (wantsSign.getConstant() == 0U)
    return picked;
  Int signs = (picked & (kEachByte << 7)).lshr(7) * 0xff;
  return mergeBits(wantsSign, signs, picked);
}
