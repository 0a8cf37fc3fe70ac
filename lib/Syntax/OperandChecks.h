//===- OperandChecks.h - Rules that the forms cannot state ------*- C++ -*-===//

#ifndef PTX_SYNTAX_OPERANDCHECKS_H
#define PTX_SYNTAX_OPERANDCHECKS_H

#include "Operand.h"

namespace mlir::ptx {

/// Checks what `operand` names, now that it is known to stand for `syntax`.
ParseResult checkOperand(Parser &parser, const FormInstance &instance,
                         const OperandSyntax &syntax, const Operand &operand,
                         bool isGuarded);

} // namespace mlir::ptx

#endif // PTX_SYNTAX_OPERANDCHECKS_H
