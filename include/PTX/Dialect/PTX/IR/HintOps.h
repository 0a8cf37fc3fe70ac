//===- HintOps.h - Cache and scheduling hints -------------------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_HINTOPS_H
#define PTX_DIALECT_PTX_IR_HINTOPS_H

#include "PTX/Dialect/PTX/IR/Instruction.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/HintOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_HINTOPS_H
