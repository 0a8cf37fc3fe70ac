//===- NumberMinMax.cpp - NMin and NMax in a binary -----------------------===//

#include "NumberMinMax.h"

#include "mlir/Target/SPIRV/SPIRVBinaryUtils.h"
#include "llvm/Support/Endian.h"

using namespace mlir;
using spirv::Opcode;

/// Instructions of GLSL.std.450, the only set that such a module imports.
constexpr uint32_t kFMin = 37, kFMax = 40, kNMin = 79, kNMax = 80;

void ptx::useNumberMinMax(std::string &binary) {
  using Word = llvm::support::unaligned_uint32_t;
  MutableArrayRef<Word> words(reinterpret_cast<Word *>(binary.data()),
                              binary.size() / sizeof(Word));
  uint32_t f32 = 0;
  for (words = words.drop_front(spirv::kHeaderWordCount); !words.empty();) {
    auto opcode = static_cast<Opcode>(words[0] & 0xffff);
    if (opcode == Opcode::OpTypeFloat && words[2] == 32U)
      f32 = words[1];
    // Its operands are the type, the result, the set and the instruction.
    if (opcode == Opcode::OpExtInst && words[1] == f32 &&
        (words[4] == kFMin || words[4] == kFMax))
      words[4] = words[4] == kFMin ? kNMin : kNMax;
    words =
        words.drop_front(std::clamp<size_t>(words[0] >> 16, 1, words.size()));
  }
}
