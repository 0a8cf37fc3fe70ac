//===- Passes.h - Float legalisation ----------------------------*- C++ -*-===//

#ifndef PTX_CONVERSION_LEGALIZE_FLOATS_PASSES_H
#define PTX_CONVERSION_LEGALIZE_FLOATS_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::simt {

#define GEN_PASS_DECL
#include "PTX/Conversion/Legalize/Floats/Passes.h.inc"

#define GEN_PASS_REGISTRATION
#include "PTX/Conversion/Legalize/Floats/Passes.h.inc"

} // namespace mlir::simt

#endif // PTX_CONVERSION_LEGALIZE_FLOATS_PASSES_H
