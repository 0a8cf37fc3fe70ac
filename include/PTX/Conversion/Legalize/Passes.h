//===- Passes.h - Legalisation passes ---------------------------*- C++ -*-===//

#ifndef PTX_CONVERSION_LEGALIZE_PASSES_H
#define PTX_CONVERSION_LEGALIZE_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::simt {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "PTX/Conversion/Legalize/Passes.h.inc"
} // namespace mlir::simt

#endif // PTX_CONVERSION_LEGALIZE_PASSES_H
