//===- Mutators.cpp - libFuzzer's hooks for mutation ----------------------===//

#include "Mutators.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir::ptx;

extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);

/// Returns the size of the output; 0 tells libFuzzer to try again.
extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size,
                                            const uint8_t *donor,
                                            size_t donorSize, uint8_t *output,
                                            size_t maxSize, unsigned seed) {
  fuzz::Random random(seed);
  std::string text =
      fuzz::mutate(llvm::toStringRef({data, size}),
                   llvm::toStringRef({donor, donorSize}), random);
  if (text.size() > maxSize)
    return 0;
  llvm::copy(text, output);
  return text.size();
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  if (seed % 4 == 0)
    return LLVMFuzzerMutate(data, size, maxSize);
  return LLVMFuzzerCustomCrossOver(data, size, data, size, data, maxSize, seed);
}
