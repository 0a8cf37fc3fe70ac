//===- ControlOps.h - Guards, branches and calls ----------------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_CONTROLOPS_H
#define PTX_DIALECT_PTX_IR_CONTROLOPS_H

#include "PTX/Dialect/PTX/IR/PTXDialect.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/ControlOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_CONTROLOPS_H
