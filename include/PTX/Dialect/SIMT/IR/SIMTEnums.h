//===- SIMTEnums.h - SIMT enumerations --------------------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_IR_SIMTENUMS_H
#define PTX_DIALECT_SIMT_IR_SIMTENUMS_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/OpImplementation.h"

#include "PTX/Dialect/SIMT/IR/SIMTEnums.h.inc"

namespace mlir::simt {

constexpr unsigned kWarpSize = 32;

/// The width in bits of an address in `space`.
constexpr unsigned getAddressWidth(Space space) {
  return space == Space::Generic || space == Space::Global ? 64 : 32;
}

/// The size, and alignment, of a hidden argument in bytes.
constexpr unsigned getHiddenArgumentSize(HiddenKind kind) {
  return kind >= HiddenKind::BlockSizeX ? 4 : 8;
}

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_IR_SIMTENUMS_H
