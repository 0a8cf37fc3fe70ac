//===- SoftwareF64.h - f64 on a device that has none ------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_SOFTWAREF64_H
#define PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_SOFTWAREF64_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Support/FloatBits.h"

namespace mlir::simt {

/// Converts the f32 `x` to the wider `type`.
Value widenInIntegers(const ptx::FloatBits &x, Type type);
/// Like `simt.fround`.
Value roundInIntegers(const ptx::FloatBits &x, Rounding rounding);
/// Like `simt.float_to_int zero`.
Value truncateInIntegers(const ptx::FloatBits &x, unsigned width,
                         bool isSigned);

/// Replaces the ops within `root` that stand for the device's own f64
/// arithmetic by those of `simt`, which can be legalised.
LogicalResult replaceNativeF64(Operation *root);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_SOFTWAREF64_H
