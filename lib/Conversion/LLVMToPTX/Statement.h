//===- Statement.h - One statement of inline PTX ----------------*- C++ -*-===//

#ifndef PTX_CONVERSION_LLVMTOPTX_STATEMENT_H
#define PTX_CONVERSION_LLVMTOPTX_STATEMENT_H

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::ptx {

/// Whether `op` is meant as PTX, be it right or wrong.
bool holdsPTX(LLVM::InlineAsmOp op);

/// The text of an `llvm.inline_asm` with its operands put in, and the registers
/// through which values enter and leave it.
struct Statement {
  struct Register {
    std::string name;
    unsigned width;
    /// The number of the op's operand that it holds at the start, if any.
    std::optional<unsigned> input;
    /// The type of the result that it holds at the end, if it does.
    Type output;
  };

  /// `number` tells the statement from the others of its function.
  static FailureOr<Statement> get(LLVM::InlineAsmOp op, unsigned number);

  LLVM::InlineAsmOp op;
  std::string text;
  /// Those with an output are in the order of the results.
  SmallVector<Register> registers;
};

/// The type of the values in a register of `width` bits.
Type getRegisterType(MLIRContext *context, unsigned width);

/// Puts the bits of `value` in a register's type, or takes them out of it.
Value convertOperand(ImplicitLocOpBuilder &builder, Value value, Type type);

} // namespace mlir::ptx

#endif // PTX_CONVERSION_LLVMTOPTX_STATEMENT_H
