//===- CompareOps.h - Comparison and selection ------------------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_COMPAREOPS_H
#define PTX_DIALECT_PTX_IR_COMPAREOPS_H

#include "PTX/Dialect/PTX/IR/Instruction.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/CompareOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_COMPAREOPS_H
