//===- Families.h - Registration of each family of ops ----------*- C++ -*-===//

#ifndef PTX_LIB_DIALECT_PTX_IR_FAMILIES_H
#define PTX_LIB_DIALECT_PTX_IR_FAMILIES_H

#include "mlir/IR/Dialect.h"
#include "mlir/IR/OperationSupport.h"

namespace mlir::ptx {

template <typename... Ops>
void registerOps(Dialect &dialect) {
  (RegisteredOperationName::insert<Ops>(dialect), ...);
}

#define FAMILY(Name) void register##Name##Ops(Dialect &dialect);
#include "Families.def"

} // namespace mlir::ptx

#endif // PTX_LIB_DIALECT_PTX_IR_FAMILIES_H
