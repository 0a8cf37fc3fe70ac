//===- Variables.h - The initial values of variables ------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_IR_VARIABLES_H
#define PTX_DIALECT_SIMT_IR_VARIABLES_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::simt {

/// The initial value of `variable`, without its relocations and without the
/// zeros at its end.
std::vector<uint8_t> getInitialBytes(memref::GlobalOp variable);

SmallVector<RelocationAttr> getRelocations(memref::GlobalOp variable);

/// Applies `relocation`, whose symbol is at `address`, to the initial `bytes`
/// of its variable. They grow if need be.
void writeRelocation(std::vector<uint8_t> &bytes, RelocationAttr relocation,
                     uint64_t address);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_IR_VARIABLES_H
