//===- RoundedOp.cpp - One view of the exactly rounded ops ----------------===//

#include "PTX/Dialect/SIMT/Analysis/RoundedOp.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::simt;

std::optional<RoundedOp> RoundedOp::match(Operation *op) {
  auto as = [](Arithmetic kind) {
    return [kind](auto op) {
      return RoundedOp{kind, {op.getRounding(), op.getFtz(), op.getContract()}};
    };
  };
  return llvm::TypeSwitch<Operation *, std::optional<RoundedOp>>(op)
      .Case<FAddOp>(as(Arithmetic::Add))
      .Case<FMulOp>(as(Arithmetic::Mul))
      .Case<FmaOp>(as(Arithmetic::Fma))
      .Case<FDivOp>(as(Arithmetic::Div))
      .Case<FSqrtOp>(as(Arithmetic::Sqrt))
      .Default(std::nullopt);
}
