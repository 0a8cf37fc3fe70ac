//===- ClusterOps.h - Clusters and multimem ---------------------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_CLUSTEROPS_H
#define PTX_DIALECT_PTX_IR_CLUSTEROPS_H

#include "PTX/Dialect/PTX/IR/AcceleratorEnums.h"
#include "PTX/Dialect/PTX/IR/Instruction.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/ClusterOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_CLUSTEROPS_H
