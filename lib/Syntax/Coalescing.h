//===- Coalescing.h - Finds the moves that can be left out ------*- C++ -*-===//
//
// Imported code reads registers into values and writes values back. These
// analyses let the printer use the registers in place.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_LIB_SYNTAX_COALESCING_H
#define PTX_LIB_SYNTAX_COALESCING_H

#include "PTX/Dialect/PTX/IR/ValueOps.h"

namespace mlir::ptx {

/// Adds the reads of `block` whose register keeps its contents for as long as
/// the value, or a cast or a part of it, is used.
void findStableReads(Block &block, DenseSet<Operation *> &reads);

/// A part of a result that goes straight into a part of a register.
struct DirectWrite {
  Value result;
  unsigned firstPart;
  Value reg;
};

/// The registers that `op` can write itself, since nothing but their writes
/// follows it and uses its results.
SmallVector<DirectWrite> findDirectWrites(Operation *op);

/// The carries that can stay in the flag, where PTX keeps them: values, and the
/// registers that hold nothing else.
DenseSet<Value> findImplicitCarries(Region &body);

} // namespace mlir::ptx

#endif // PTX_LIB_SYNTAX_COALESCING_H
