//===- TensorCoreOps.h - Sparse and warpgroup products ----------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_TENSORCOREOPS_H
#define PTX_DIALECT_PTX_IR_TENSORCOREOPS_H

#include "PTX/Dialect/PTX/IR/AcceleratorEnums.h"
#include "PTX/Dialect/PTX/IR/Instruction.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/TensorCoreOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_TENSORCOREOPS_H
