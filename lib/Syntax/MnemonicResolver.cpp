//===- MnemonicResolver.cpp - Finds the forms that a mnemonic has ---------===//

#include "MnemonicResolver.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::ptx;

/// Whether ptxas lets `opcode` have `word`, although it has no meaning there.
static bool isOverlooked(StringRef opcode, StringRef word) {
  static constexpr StringLiteral everywhere =
      "finite infinite number notanumber normal subnormal acc::f16 acc::f32 "
      "b8x16 b6x16_p32 b4x16_p64 global_address rank box_dim global_dim "
      "global_stride element_stride elemtype interleave_layout swizzle_mode "
      "swizzle_atomicity fill_mode";
  static constexpr std::pair<StringLiteral, StringLiteral> special[] = {
      {"bar", "all"},
      {"bar", "any"},
      {"rcp", "ftz"},
      {"tex", "uni"},
      {"tld4", "uni"}};
  return llvm::is_contained(llvm::split(everywhere, ' '), word) ||
         llvm::any_of(special, [&](const auto &entry) {
           return entry.first == opcode && entry.second == word;
         });
}

/// The forms that `mnemonic` has once it loses a word that ptxas overlooks.
static SmallVector<MnemonicMatch, 1> matchLeniently(Parser &parser,
                                                    const Mnemonic &mnemonic) {
  for (const Token &spare : llvm::drop_begin(mnemonic.words)) {
    if (!isOverlooked(mnemonic.getOpcode(), spare.text.drop_front()))
      continue;
    std::string rest;
    for (const Token &word : mnemonic.words)
      if (&word != &spare)
        rest += word.text;
    SmallVector<MnemonicMatch, 1> matches =
        matchMnemonic(parser.getContext(), rest);
    if (matches.empty())
      continue;
    emitWarning(parser.getLoc(spare.getLoc()),
                "'" + spare.text + "' has no effect on '" + rest + "'");
    return matches;
  }
  return {};
}

/// The start of the mnemonic that ptxas takes as the instruction's name. The
/// other modifiers can come in any order after it.
static std::string getInstructionName(const MnemonicMatch &match) {
  static constexpr StringLiteral patterns =
      "bar.cta bar.cta.red bar.warp barrier.cluster.* barrier.cta "
      "barrier.cta.arrive barrier.cta.red clusterlaunchcontrol.* cp.async "
      "cp.async.bulk cp.async.bulk.prefetch cp.async.bulk.tensor "
      "cp.async.mbarrier.arrive cp.reduce.async.bulk createpolicy.* cvt.pack "
      "cvta.to div.full dp2a.* fence.proxy mad.hi mad.lo mad.wide mad24.* "
      "madc.* mbarrier.* mbarrier.*.expect_tx mbarrier.*.parity membar.proxy "
      "mul.hi mul.lo mul.wide mul24.* multimem.* red.async setmaxnreg.* shf.* "
      "st.async st.bulk suld.* sured.* sust.* tcgen05.* tensormap.* tex.base "
      "tex.grad tex.level txq.level wmma.load.* wmma.mma wmma.store.d";
  SmallVector<StringRef> words{match.instance.form->opcode};
  for (const ModifierSlot::Choice *choice : match.written)
    words.push_back(choice->word);
  size_t length = 1;
  for (StringRef pattern : llvm::split(patterns, ' ')) {
    if (!pattern.starts_with(words.front()))
      continue;
    auto parts = llvm::to_vector(llvm::split(pattern, '.'));
    if (llvm::equal(parts, ArrayRef(words).take_front(parts.size()),
                    [](StringRef part, StringRef word) {
                      return part == "*" || part == word;
                    }))
      length = std::max(length, parts.size());
  }
  return llvm::join(ArrayRef(words).take_front(length), ".");
}

ArrayRef<MnemonicMatch> MnemonicResolver::resolve(const Mnemonic &mnemonic) {
  StringRef text = mnemonic.text;
  if (auto known = resolved.find(text); known != resolved.end())
    return known->second;

  SmallVector<MnemonicMatch, 1> matches =
      matchMnemonic(parser.getContext(), text);
  if (matches.empty())
    matches = matchLeniently(parser, mnemonic);
  if (matches.empty()) {
    MnemonicError error = diagnoseMnemonic(parser.getContext(), text);
    size_t word =
        text.take_front(error.culprit.data() - text.data()).count('.');
    parser.emitError(mnemonic.words[word].getLoc(), error.message);
    return {};
  }
  if (std::string name = getInstructionName(matches.front());
      !text.starts_with(name)) {
    parser.emitError(mnemonic.getLoc(),
                     "'" + text + "' must start with '" + name + "'");
    return {};
  }
  return resolved[text] = std::move(matches);
}
