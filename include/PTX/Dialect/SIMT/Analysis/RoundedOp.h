//===- RoundedOp.h - One view of the exactly rounded ops --------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_ROUNDEDOP_H
#define PTX_DIALECT_SIMT_ANALYSIS_ROUNDEDOP_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"

namespace mlir::simt {

enum class Arithmetic : uint8_t { Add, Mul, Fma, Div, Sqrt };

inline bool isPolynomial(Arithmetic kind) {
  return kind != Arithmetic::Div && kind != Arithmetic::Sqrt;
}

/// The attributes of an exactly rounded op.
struct Modifiers {
  Rounding rounding = Rounding::Nearest;
  bool ftz = false;
  bool contract = false;
};

/// What an exactly rounded op computes.
struct RoundedOp {
  /// Nothing for any other op.
  static std::optional<RoundedOp> match(Operation *op);

  Arithmetic kind;
  Modifiers modifiers;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_ANALYSIS_ROUNDEDOP_H
