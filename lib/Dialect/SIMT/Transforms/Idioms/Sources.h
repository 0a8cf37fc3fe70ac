//===- Sources.h - Where the bits of an operand come from -------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_IDIOMS_SOURCES_H
#define PTX_DIALECT_SIMT_TRANSFORMS_IDIOMS_SOURCES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::simt {

/// Whether the result of `op` is bits of its operands, or of memory, as they
/// were.
bool onlyMovesBits(Operation *op);

/// What each predecessor passes for `argument`.
SmallVector<OpOperand *> getIncoming(BlockArgument argument);

/// Goes back from `uses` as far as a driver may see once it has unrolled loops,
/// flattened branches and forwarded stores to loads: through block arguments
/// and whatever only moves bits. Returns the uses, on the way, that pass
/// `isWanted`, which sees only those of the results of ops. It takes linear
/// time.
SmallVector<OpOperand *> findSources(func::FuncOp kernel,
                                     ArrayRef<OpOperand *> uses,
                                     function_ref<bool(OpOperand &)> isWanted);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_IDIOMS_SOURCES_H
