//===- VideoOps.h - Scalar and SIMD video instructions ----------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_VIDEOOPS_H
#define PTX_DIALECT_PTX_IR_VIDEOOPS_H

#include "PTX/Dialect/PTX/IR/Instruction.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/VideoOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_VIDEOOPS_H
