//===- ConversionOps.h - Moves and conversions ------------------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_CONVERSIONOPS_H
#define PTX_DIALECT_PTX_IR_CONVERSIONOPS_H

#include "PTX/Dialect/PTX/IR/Instruction.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/ConversionOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_CONVERSIONOPS_H
