//===- Compare.cpp - Integer comparison and selection ---------------------===//

#include "Compare.h"

#include "Families.h"
#include "PTX/Dialect/PTX/IR/CompareOps.h"

using namespace mlir;
using namespace mlir::ptx;

Int ptx::compareIntegers(const Int &a, const Int &b, Comparison comparison,
                         bool isSigned) {
  using Predicate = arith::CmpIPredicate;
  switch (comparison) {
  case Comparison::Eq:
    return a.eq(b);
  case Comparison::Ne:
    return a.ne(b);
  case Comparison::Lt:
  case Comparison::Lo:
    return a.compare(isSigned ? Predicate::slt : Predicate::ult, b);
  case Comparison::Le:
  case Comparison::Ls:
    return a.compare(isSigned ? Predicate::sle : Predicate::ule, b);
  case Comparison::Gt:
  case Comparison::Hi:
    return a.compare(isSigned ? Predicate::sgt : Predicate::ugt, b);
  case Comparison::Ge:
  case Comparison::Hs:
    return a.compare(isSigned ? Predicate::sge : Predicate::uge, b);
  default:
    llvm_unreachable("the verifier allows the rest only for floats");
  }
}

Int ptx::combinePredicates(const Int &holds, std::optional<BoolOp> operation,
                           Value c) {
  if (!operation)
    return holds;
  Int other(holds.getBuilder(), c);
  if (operation == BoolOp::And)
    return holds & other;
  return operation == BoolOp::Or ? holds | other : holds ^ other;
}

static Lowered lowerSetp(SetpOp op, Emitter &emit) {
  Int holds = compareIntegers(emit(op.getA()), emit(op.getB()),
                              op.getComparison(), isSigned(op.getDtype()));
  Int first = combinePredicates(holds, op.getBoolOp(), op.getC());
  if (!op.getSecond())
    return first;
  return {first, combinePredicates(~holds, op.getBoolOp(), op.getC())};
}

static Lowered lowerSet(SetOp op, Emitter &emit) {
  Int holds = compareIntegers(emit(op.getA()), emit(op.getB()),
                              op.getComparison(), isSigned(op.getStype()));
  return select(combinePredicates(holds, op.getBoolOp(), op.getC()), -1, 0);
}

static Lowered lowerSelp(SelpOp op, Emitter &emit) {
  return arith::SelectOp::create(emit, op.getC(), op.getA(), op.getB());
}

static Lowered lowerSlct(SlctOp op, Emitter &emit) {
  return arith::SelectOp::create(emit, emit(op.getC()).slt(0), op.getB(),
                                 op.getA());
}

void ptx::populateComparePatterns(RewritePatternSet &patterns) {
  addLowering(patterns, lowerSetp,
              [](SetpOp op) { return !isFloat(op.getDtype()); });
  addLowering(patterns, lowerSet, [](SetOp op) {
    return !isFloat(op.getDtype()) && !isFloat(op.getStype());
  });
  addLowering(patterns, lowerSelp);
  addLowering(patterns, lowerSlct,
              [](SlctOp op) { return !isFloat(op.getCtype()); });
}
