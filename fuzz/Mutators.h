//===- Mutators.h - Changes that keep an input plausible --------*- C++ -*-===//

#ifndef FUZZ_MUTATORS_H
#define FUZZ_MUTATORS_H

#include "mlir/IR/BuiltinOps.h"

#include <random>

namespace mlir::ptx::fuzz {

class Random {
public:
  explicit Random(unsigned seed) : engine(seed) {}

  size_t below(size_t bound) { return engine() % bound; }
  bool oneIn(size_t count) { return below(count) == 0; }

  template <typename List>
  auto pick(const List &list) {
    return list[below(std::size(list))];
  }

private:
  std::minstd_rand engine;
};

// Each of these makes one change. It may take pieces from `donor`, which is
// another input of the corpus or the same one.

/// Each fuzzer defines this in terms of the others.
std::string mutate(StringRef text, StringRef donor, Random &random);

/// Swaps tokens and moves lines, in PTX, MLIR and JSON alike.
std::string mutateTokens(StringRef text, StringRef donor, Random &random);

/// Rewires, inserts and erases ops, and mostly keeps the module valid.
void mutateOps(ModuleOp module, ModuleOp donor, Random &random);

} // namespace mlir::ptx::fuzz

#endif // FUZZ_MUTATORS_H
