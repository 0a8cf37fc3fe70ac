//===- Instruction.cpp - A decoded instruction ----------------------------===//

#include "Instruction.h"

#include "llvm/Support/Endian.h"

using namespace mlir;
using namespace mlir::ptx::sim;

Instruction::Instruction(ArrayRef<uint8_t> code,
                         const Disassembler &disassembler,
                         const Architecture &chip) {
  size = disassembler.print(code, text);
  if (size == 0)
    return;
  Statement statement(text, llvm::support::endian::read32le(code.data()), chip);
  for (auto *decode : {decodeArithmetic, decodeControl, decodeMemoryAccess,
                       decodeCrossLane, decodeMatrixProduct})
    if ((action = decode(statement)))
      break;
  if (!statement.isUnderstood())
    action = nullptr;
  reads.assign(statement.getReads().begin(), statement.getReads().end());

  Statement paired(statement.getPairedText(), /*firstWord=*/0, chip);
  for (const Operand &operand : llvm::concat<const Operand>(
           statement.getOperands(), paired.getOperands())) {
    unsigned end = operand.index + operand.words;
    if (operand.kind == Operand::Kind::Vector)
      numVectors = std::max(numVectors, end);
    else if (operand.kind == Operand::Kind::Accumulator)
      numAccumulators = std::max(numAccumulators, end);
    else if (operand.kind == Operand::Kind::Scalar && end > kNumScalarRegisters)
      action = nullptr;
  }
}
