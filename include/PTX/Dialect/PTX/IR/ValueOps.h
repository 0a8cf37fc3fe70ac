//===- ValueOps.h - Registers, constants and casts --------------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_VALUEOPS_H
#define PTX_DIALECT_PTX_IR_VALUEOPS_H

#include "PTX/Dialect/PTX/IR/PTXDialect.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/ValueOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_VALUEOPS_H
