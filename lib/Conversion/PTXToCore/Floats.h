//===- Floats.h - Modifiers of float instructions ---------------*- C++ -*-===//

#ifndef PTX_CONVERSION_PTXTOCORE_FLOATS_H
#define PTX_CONVERSION_PTXTOCORE_FLOATS_H

#include "Lowering.h"
#include "PTX/Dialect/SIMT/IR/SIMTEnums.h"

namespace mlir::ptx {

/// The direction of `.rn`, `.rni` and their like; nearest by default.
simt::Rounding getDirection(std::optional<Rounding> rounding);

/// Whether `op` flushes subnormals of `type`: with `.ftz`, or for `f32` always
/// on the oldest targets.
bool flushes(Operation *op, bool ftz, Type type);

/// These take scalars. `.ftz`, if `ftz` is set:
Value applyFtz(Emitter &emit, Value value, bool ftz);
/// `.sat`: clamps to [+0, 1], and takes NaN to +0.
Value applySat(Emitter &emit, Value value);
/// `.relu`: takes a negative number, or -0, to +0.
Value applyRelu(Emitter &emit, Value value);

} // namespace mlir::ptx

#endif // PTX_CONVERSION_PTXTOCORE_FLOATS_H
