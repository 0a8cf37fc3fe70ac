//===- NarrowFloats.h - Pairs of narrow floats in a word --------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_IR_NARROWFLOATS_H
#define PTX_DIALECT_SIMT_IR_NARROWFLOATS_H

#include "PTX/Support/ValueBuilder.h"

namespace mlir::simt {

/// The `vector<2xf16>` that equals bytes 1 and 3 of `word`, which are 8-bit
/// floats of `type`.
Value widenBytePair(ptx::ValueBuilder &builder, const ptx::Int &word,
                    Type type);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_IR_NARROWFLOATS_H
