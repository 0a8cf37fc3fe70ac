//===- MemoryOps.h - Loads, stores and atomics ------------------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_MEMORYOPS_H
#define PTX_DIALECT_PTX_IR_MEMORYOPS_H

#include "PTX/Dialect/PTX/IR/Instruction.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/MemoryOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_MEMORYOPS_H
