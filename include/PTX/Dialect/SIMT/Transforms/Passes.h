//===- Passes.h - Passes on the core form -----------------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_PASSES_H
#define PTX_DIALECT_SIMT_TRANSFORMS_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::simt {

/// On a function: code that is compiled apart takes its address, so it keeps
/// its number and may be called indirectly.
constexpr StringLiteral kAddressTaken = "simt.address_taken";

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"

/// Lowers the device services and, unless the target's call stack serves,
/// leaves only kernels, which call nothing. A thread that needs a stack gets
/// `stackSize` bytes. `pm` runs on the module.
void buildCallLegalization(OpPassManager &pm, uint32_t stackSize);

/// Leaves only the synchronisation that the target does by itself. It follows
/// `buildCallLegalization` and precedes the lowering of memory.
void buildWarpLegalization(OpPassManager &pm);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_PASSES_H
