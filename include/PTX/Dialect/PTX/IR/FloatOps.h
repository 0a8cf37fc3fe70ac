//===- FloatOps.h - Floating-point arithmetic -------------------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_FLOATOPS_H
#define PTX_DIALECT_PTX_IR_FLOATOPS_H

#include "PTX/Dialect/PTX/IR/Instruction.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/FloatOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_FLOATOPS_H
