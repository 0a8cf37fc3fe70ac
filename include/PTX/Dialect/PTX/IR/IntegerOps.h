//===- IntegerOps.h - Integer arithmetic ------------------------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_INTEGEROPS_H
#define PTX_DIALECT_PTX_IR_INTEGEROPS_H

#include "PTX/Dialect/PTX/IR/Instruction.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/IntegerOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_INTEGEROPS_H
