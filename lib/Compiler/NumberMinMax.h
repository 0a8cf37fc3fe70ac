//===- NumberMinMax.h - NMin and NMax in a binary ---------------*- C++ -*-===//

#ifndef PTX_COMPILER_NUMBERMINMAX_H
#define PTX_COMPILER_NUMBERMINMAX_H

#include <string>

namespace mlir::ptx {

/// Turns each `FMin` and `FMax` of f32 in a Vulkan module that we serialised
/// into `NMin` and `NMax`, which the SPIR-V dialect lacks.
void useNumberMinMax(std::string &binary);

} // namespace mlir::ptx

#endif // PTX_COMPILER_NUMBERMINMAX_H
