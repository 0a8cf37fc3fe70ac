//===- Statement.h - An instruction as LLVM prints it -----------*- C++ -*-===//
//
// The numbers of AMDGPU's opcodes and operands are private to LLVM, but its
// assembly language is documented, and is much the same for every chip. So each
// instruction is disassembled once, and its meaning is found from the text.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_RUNTIME_SIMULATOR_STATEMENT_H
#define PTX_RUNTIME_SIMULATOR_STATEMENT_H

#include "Architecture.h"
#include "Operand.h"
#include "llvm/ADT/SmallVector.h"

#include <memory>
#include <optional>

namespace mlir::ptx::sim {

/// Such as `v_add_f16_sdwa v1, -v2, 1.0 dst_sel:WORD_1`. It refers to its text.
class Statement {
public:
  /// `firstWord` is the start of the encoding.
  Statement(StringRef text, uint32_t firstWord, const Architecture &chip);

  /// The mnemonic, without the suffix that names its encoding.
  StringRef getName() const { return name; }
  /// The second instruction of a VOPD pair, or nothing.
  StringRef getPairedText() const { return pairedText; }
  /// The constant of SOPP and SOPK, and the offset of DS.
  uint16_t getLowBits() const { return firstWord; }
  const Architecture &getChip() const { return chip; }

  size_t getNumOperands() const { return operands.size(); }
  /// An operand that is missing is `Kind::None`.
  Operand getOperand(size_t position) const;
  /// Also notes that the instruction reads it.
  Operand readOperand(size_t position);
  void noteRead(const Operand &operand) { reads.push_back(operand); }
  ArrayRef<Operand> getOperands() const { return operands; }
  ArrayRef<Operand> getReads() const { return reads; }

  /// These remove a modifier, as one that has been understood. The value is `1`
  /// in `offset:1` and in `vmcnt(1)`, and empty in `clamp`.
  std::optional<StringRef> take(StringRef modifier);
  std::optional<int64_t> takeNumber(StringRef modifier);
  /// Empty if it is absent.
  SmallVector<unsigned, 8> takeList(StringRef modifier);
  void takeAll() { modifiers.clear(); }
  /// Whether all its modifiers have been taken.
  bool isUnderstood() const { return modifiers.empty(); }

private:
  StringRef name;
  StringRef pairedText;
  uint32_t firstWord;
  const Architecture &chip;
  SmallVector<Operand, 5> operands;
  SmallVector<Operand, 5> reads;
  SmallVector<std::pair<StringRef, StringRef>> modifiers;
};

class Disassembler {
public:
  Disassembler(const Architecture &chip, unsigned waveSize);

  /// Prints the instruction that `code` starts with, and gives its size; or 0
  /// if there is none.
  size_t print(ArrayRef<uint8_t> code, std::string &text) const;

private:
  std::unique_ptr<void, void (*)(void *)> context;
};

} // namespace mlir::ptx::sim

#endif // PTX_RUNTIME_SIMULATOR_STATEMENT_H
