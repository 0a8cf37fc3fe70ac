//===- Conditions.h - What taking an edge tells -----------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_CONDITIONS_H
#define PTX_DIALECT_SIMT_ANALYSIS_CONDITIONS_H

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::simt {

/// Whether `proves` accepts one of the booleans whose value follows from a
/// thread's taking `edge`: its condition, and the parts of a conjunction.
bool anyImpliedCondition(
    BlockOperand &edge, function_ref<bool(Value condition, bool holds)> proves);

/// The same for the comparisons among those, each with the predicate that
/// holds, and with its operands in either order.
bool anyImpliedComparison(
    BlockOperand &edge,
    function_ref<bool(arith::CmpIPredicate, Value, Value)> proves);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_ANALYSIS_CONDITIONS_H
