//===- SyncOps.h - Barriers, fences and warps -------------------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_SYNCOPS_H
#define PTX_DIALECT_PTX_IR_SYNCOPS_H

#include "PTX/Dialect/PTX/IR/Instruction.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/SyncOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_SYNCOPS_H
