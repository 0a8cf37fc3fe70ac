//===- InstructionParser.h - Instructions that have a record ----*- C++ -*-===//

#ifndef PTX_LIB_SYNTAX_INSTRUCTIONPARSER_H
#define PTX_LIB_SYNTAX_INSTRUCTIONPARSER_H

#include "OperandBuilder.h"

namespace mlir::ptx {

/// Parses the operands of any instruction but a branch or a call, picks the
/// form that they fit, and builds its op.
ParseResult parseOrdinaryInstruction(ModuleParser &module, OpBuilder &builder,
                                     OperandBuilder &operands,
                                     const Mnemonic &mnemonic);

} // namespace mlir::ptx

#endif // PTX_LIB_SYNTAX_INSTRUCTIONPARSER_H
