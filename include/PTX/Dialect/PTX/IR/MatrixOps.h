//===- MatrixOps.h - Warp-wide matrices -------------------------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_MATRIXOPS_H
#define PTX_DIALECT_PTX_IR_MATRIXOPS_H

#include "PTX/Dialect/PTX/IR/Instruction.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/MatrixOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_MATRIXOPS_H
