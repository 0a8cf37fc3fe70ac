//===- TensorMemoryOps.h - The tcgen05 instructions -------------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_TENSORMEMORYOPS_H
#define PTX_DIALECT_PTX_IR_TENSORMEMORYOPS_H

#include "PTX/Dialect/PTX/IR/AcceleratorEnums.h"
#include "PTX/Dialect/PTX/IR/Instruction.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/TensorMemoryOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_TENSORMEMORYOPS_H
