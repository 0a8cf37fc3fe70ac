//===- Instruction.h - A decoded instruction --------------------*- C++ -*-===//
//
// Each family of instructions has a decoder, which turns a statement into the
// action that a wave takes. The meanings follow AMD's ISA guides.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_RUNTIME_SIMULATOR_INSTRUCTION_H
#define PTX_RUNTIME_SIMULATOR_INSTRUCTION_H

#include "Statement.h"

#include <functional>

namespace mlir::ptx::sim {

class Wave;

/// When it starts, the program counter is already at the next instruction.
using Action = std::function<void(Wave &)>;

/// Each gives nothing for a statement that it does not know.
Action decodeArithmetic(Statement &statement);
Action decodeControl(Statement &statement);
Action decodeCrossLane(Statement &statement);
Action decodeMatrixProduct(Statement &statement);
Action decodeMemoryAccess(Statement &statement);

struct Instruction {
  /// Decodes the instruction that `code` starts with.
  Instruction(ArrayRef<uint8_t> code, const Disassembler &disassembler,
              const Architecture &chip);

  /// Empty if the bytes are no instruction.
  std::string text;
  /// Null if the simulator does not know the instruction.
  Action action;
  SmallVector<Operand, 3> reads;
  unsigned size = 0;
  /// One more than the highest register of each kind that it names.
  unsigned numVectors = 0;
  unsigned numAccumulators = 0;
};

} // namespace mlir::ptx::sim

#endif // PTX_RUNTIME_SIMULATOR_INSTRUCTION_H
