//===- AcceleratorEnums.h - Modifiers of NVIDIA's units ---------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_ACCELERATORENUMS_H
#define PTX_DIALECT_PTX_IR_ACCELERATORENUMS_H

#include "PTX/Dialect/PTX/IR/DataTypes.h"

#include "PTX/Dialect/PTX/IR/AcceleratorEnums.h.inc"

#endif // PTX_DIALECT_PTX_IR_ACCELERATORENUMS_H
