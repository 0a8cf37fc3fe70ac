//===- BitOps.h - Logic, shifts and bit fields ------------------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_BITOPS_H
#define PTX_DIALECT_PTX_IR_BITOPS_H

#include "PTX/Dialect/PTX/IR/Instruction.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/BitOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_BITOPS_H
