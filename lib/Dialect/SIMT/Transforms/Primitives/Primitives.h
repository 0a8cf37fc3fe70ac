//===- Primitives.h - Primitives in simpler ops -----------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_PRIMITIVES_PRIMITIVES_H
#define PTX_DIALECT_SIMT_TRANSFORMS_PRIMITIVES_PRIMITIVES_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Dialect/SIMT/IR/TargetDescription.h"
#include "PTX/Support/ValueBuilder.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::simt {

/// What `simt.permute_bytes` gives, in the ops that suit `target`.
ptx::Int permuteBytes(ValueBuilder &builder, const TargetDescription &target,
                      const ptx::Int &low, const ptx::Int &high,
                      const ptx::Int &selector);

/// Replaces an op by shuffles, ballots and plain loads.
void expandInWarp(ReduceOp op);
void expandInWarp(LoadMatricesOp op);
/// Does so for each such op of a kernel whose warps are to be emulated.
void expandWarpPrimitives(func::FuncOp kernel);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_PRIMITIVES_PRIMITIVES_H
