//===- AsyncOps.h - Asynchronous copies and mbarriers -----------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_ASYNCOPS_H
#define PTX_DIALECT_PTX_IR_ASYNCOPS_H

#include "PTX/Dialect/PTX/IR/Instruction.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/AsyncOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_ASYNCOPS_H
