//===- Speculation.h - One guard for many float ops -------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_SPECULATION_H
#define PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_SPECULATION_H

#include "FloatEmitter.h"

namespace mlir::simt {

/// Gives each run of ops in `block` that would need guards a fast, legal copy
/// without them. The originals move to a block that runs afterwards, and only
/// if a check has failed.
void speculate(Block &block, const FloatContext &context);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_SPECULATION_H
