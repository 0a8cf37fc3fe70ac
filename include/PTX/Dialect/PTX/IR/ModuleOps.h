//===- ModuleOps.h - Functions and variables --------------------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_MODULEOPS_H
#define PTX_DIALECT_PTX_IR_MODULEOPS_H

#include "PTX/Dialect/PTX/IR/PTXDialect.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/ModuleOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_MODULEOPS_H
