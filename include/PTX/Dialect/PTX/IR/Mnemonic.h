//===- Mnemonic.h - Finds the forms that a mnemonic names -------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_MNEMONIC_H
#define PTX_DIALECT_PTX_IR_MNEMONIC_H

#include "PTX/Dialect/PTX/IR/InstructionSyntax.h"

namespace mlir::ptx {

/// A form that a mnemonic such as "ld.global.f32" can stand for.
struct MnemonicMatch {
  FormInstance instance;
  /// The modifiers as they were written.
  SmallVector<const ModifierSlot::Choice *> written;
};

/// Every instruction of the dialect, which `context` must have loaded.
ArrayRef<const InstructionSyntax *> getAllInstructions(MLIRContext *context);

/// The forms that have the opcode and the modifiers, in whatever order.
SmallVector<MnemonicMatch, 1> matchMnemonic(MLIRContext *context,
                                            StringRef mnemonic);

/// Why a mnemonic has no match.
struct MnemonicError {
  std::string message;
  /// The part of the mnemonic that is at fault.
  StringRef culprit;
};
MnemonicError diagnoseMnemonic(MLIRContext *context, StringRef mnemonic);

/// Adds an operand, with its comma, bar or brackets, to those in `text`.
void appendOperand(std::string &text, OperandPosition position,
                   StringRef operand);

/// "; did you mean '<prefix><candidate>'?" if one is close to `word`, else "".
std::string suggestSpelling(StringRef word, ArrayRef<StringRef> candidates,
                            StringRef prefix = "");

} // namespace mlir::ptx

#endif // PTX_DIALECT_PTX_IR_MNEMONIC_H
