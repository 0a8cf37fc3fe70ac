//===- FloatCompare.cpp - Comparisons that involve floats -----------------===//

#include "Compare.h"
#include "Families.h"
#include "Floats.h"
#include "PTX/Dialect/PTX/IR/CompareOps.h"
#include "PTX/Dialect/PTX/IR/FloatOps.h"
#include "PTX/Support/FloatBits.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::ptx;
using arith::CmpFPredicate;

static CmpFPredicate getPredicate(Comparison comparison) {
  switch (comparison) {
  case Comparison::Eq:
    return CmpFPredicate::OEQ;
  case Comparison::Ne:
    return CmpFPredicate::ONE;
  case Comparison::Lt:
    return CmpFPredicate::OLT;
  case Comparison::Le:
    return CmpFPredicate::OLE;
  case Comparison::Gt:
    return CmpFPredicate::OGT;
  case Comparison::Ge:
    return CmpFPredicate::OGE;
  case Comparison::Equ:
    return CmpFPredicate::UEQ;
  case Comparison::Neu:
    return CmpFPredicate::UNE;
  case Comparison::Ltu:
    return CmpFPredicate::ULT;
  case Comparison::Leu:
    return CmpFPredicate::ULE;
  case Comparison::Gtu:
    return CmpFPredicate::UGT;
  case Comparison::Geu:
    return CmpFPredicate::UGE;
  case Comparison::Num:
    return CmpFPredicate::ORD;
  case Comparison::Nan:
    return CmpFPredicate::UNO;
  default:
    llvm_unreachable("the verifier allows the rest only for integers");
  }
}

/// Compares `a` with `b`, or each of their halves.
template <typename OpT>
static SmallVector<Int, 2> compareFloats(OpT op, Emitter &emit) {
  bool ftz = flushes(op, op.getFtz(), op.getA().getType());
  SmallVector<Value> lhs = emit.unpack(op.getA());
  SmallVector<Value> rhs = emit.unpack(op.getB());
  SmallVector<Int, 2> results;
  for (auto [a, b] : llvm::zip_equal(lhs, rhs)) {
    Value first = applyFtz(emit, a, ftz);
    results.push_back(
        emit(arith::CmpFOp::create(emit, getPredicate(op.getComparison()),
                                   first, applyFtz(emit, b, ftz))));
  }
  return results;
}

static Lowered lowerSetp(SetpOp op, Emitter &emit) {
  SmallVector<Int, 2> holds = compareFloats(op, emit);
  Int first = combinePredicates(holds[0], op.getBoolOp(), op.getC());
  if (!op.getSecond())
    return first;
  Int other = holds.size() == 2 ? holds[1] : ~holds[0];
  return {first, combinePredicates(other, op.getBoolOp(), op.getC())};
}

static Lowered lowerSet(SetOp op, Emitter &emit) {
  SmallVector<Int, 2> holds;
  if (isFloat(op.getStype()))
    holds = compareFloats(op, emit);
  else
    holds.push_back(compareIntegers(emit(op.getA()), emit(op.getB()),
                                    op.getComparison(),
                                    isSigned(op.getStype())));

  unsigned width = getBitWidth(op.getDtype());
  unsigned partWidth = width / holds.size();
  uint64_t truth = llvm::maxUIntN(partWidth);
  if (isFloat(op.getDtype()))
    truth = FloatFormat(getElementTypeOrSelf(op.getType())).powerOfTwo(0);
  Int result = emit.constant(width, 0);
  for (auto [index, part] : llvm::enumerate(holds)) {
    Int ifTrue(emit, APInt(width, truth << (index * partWidth)));
    result = result | select(combinePredicates(part, op.getBoolOp(), op.getC()),
                             ifTrue, 0);
  }
  return emit.bitcast(result, op.getType());
}

static Lowered lowerSlct(SlctOp op, Emitter &emit) {
  Type type = op.getC().getType();
  Value c = applyFtz(emit, op.getC(), flushes(op, op.getFtz(), type));
  Value takesA =
      arith::CmpFOp::create(emit, CmpFPredicate::OGE, c, emit.zero(type));
  return arith::SelectOp::create(emit, takesA, op.getA(), op.getB());
}

static Lowered lowerTestp(TestpOp op, Emitter &emit) {
  FloatBits x(emit, op.getA());
  switch (op.getProperty()) {
  case FloatClass::Finite:
    return x.isFinite();
  case FloatClass::Infinite:
    return x.magnitude().eq(x.format.infinity);
  case FloatClass::Number:
    return ~x.isNaN();
  case FloatClass::NotANumber:
    return x.isNaN();
  case FloatClass::Normal:
    // PTX counts zero as normal.
    return x.isFinite() & ~x.isSubnormal();
  case FloatClass::Subnormal:
    return x.isSubnormal();
  }
  llvm_unreachable("unknown class");
}

void ptx::populateFloatComparePatterns(RewritePatternSet &patterns) {
  addLowering(patterns, lowerSetp,
              [](SetpOp op) { return isFloat(op.getDtype()); });
  addLowering(patterns, lowerSet, [](SetOp op) {
    return isFloat(op.getDtype()) || isFloat(op.getStype());
  });
  addLowering(patterns, lowerSlct,
              [](SlctOp op) { return isFloat(op.getCtype()); });
  addLowering(patterns, lowerTestp);
}
