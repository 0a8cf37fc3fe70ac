//===- LiteralLimits.h - Operands that cannot be every literal --*- C++ -*-===//
//
// A register in the same place may hold any value, so these are rules of the
// text and not of the ops: the parser checks them, and the printer avoids them.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_SYNTAX_LITERALLIMITS_H
#define PTX_SYNTAX_LITERALLIMITS_H

#include "PTX/Dialect/PTX/IR/InstructionSyntax.h"

namespace mlir::ptx {

/// What the operand must be, as in "from 0 to 255", if it cannot be the literal
/// whose bits are `value`; else empty.
std::string checkLiteral(const FormInstance &instance,
                         const OperandSyntax &operand, int64_t value);

} // namespace mlir::ptx

#endif // PTX_SYNTAX_LITERALLIMITS_H
