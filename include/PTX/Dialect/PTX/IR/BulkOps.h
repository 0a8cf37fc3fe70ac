//===- BulkOps.h - Bulk and tensor copies -----------------------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_BULKOPS_H
#define PTX_DIALECT_PTX_IR_BULKOPS_H

#include "PTX/Dialect/PTX/IR/AcceleratorEnums.h"
#include "PTX/Dialect/PTX/IR/Instruction.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/BulkOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_BULKOPS_H
