//===- ArithmeticOps.h - Arithmetic on any type -----------------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_ARITHMETICOPS_H
#define PTX_DIALECT_PTX_IR_ARITHMETICOPS_H

#include "PTX/Dialect/PTX/IR/Instruction.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/ArithmeticOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_ARITHMETICOPS_H
