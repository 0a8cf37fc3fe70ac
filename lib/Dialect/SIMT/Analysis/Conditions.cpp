//===- Conditions.cpp - What taking an edge tells -------------------------===//

#include "Conditions.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using arith::CmpIPredicate;

static bool anyImplied(Value condition, bool holds,
                       function_ref<bool(Value, bool)> proves, unsigned depth) {
  constexpr unsigned kMaxDepth = 4;
  if (proves(condition, holds))
    return true;
  Operation *op = depth < kMaxDepth ? condition.getDefiningOp() : nullptr;
  if (isa_and_present<arith::XOrIOp>(op) &&
      matchPattern(op->getOperand(1), m_One()))
    return anyImplied(op->getOperand(0), !holds, proves, depth + 1);
  return (holds ? isa_and_present<arith::AndIOp>(op)
                : isa_and_present<arith::OrIOp>(op)) &&
         llvm::any_of(op->getOperands(), [&](Value part) {
           return anyImplied(part, holds, proves, depth + 1);
         });
}

bool simt::anyImpliedCondition(BlockOperand &edge,
                               function_ref<bool(Value, bool)> proves) {
  auto branch = dyn_cast<cf::CondBranchOp>(edge.getOwner());
  return branch &&
         anyImplied(branch.getCondition(),
                    edge.getOperandNumber() == cf::CondBranchOp::trueIndex,
                    proves, /*depth=*/0);
}

/// The predicate that holds with the operands exchanged.
static CmpIPredicate mirror(CmpIPredicate predicate) {
  static constexpr std::pair<CmpIPredicate, CmpIPredicate> kMirrors[] = {
      {CmpIPredicate::slt, CmpIPredicate::sgt},
      {CmpIPredicate::sle, CmpIPredicate::sge},
      {CmpIPredicate::ult, CmpIPredicate::ugt},
      {CmpIPredicate::ule, CmpIPredicate::uge}};
  for (auto [less, greater] : kMirrors)
    if (predicate == less || predicate == greater)
      return predicate == less ? greater : less;
  return predicate;
}

bool simt::anyImpliedComparison(
    BlockOperand &edge,
    function_ref<bool(CmpIPredicate, Value, Value)> proves) {
  return anyImpliedCondition(edge, [&](Value condition, bool holds) {
    auto compare = condition.getDefiningOp<arith::CmpIOp>();
    if (!compare)
      return false;
    CmpIPredicate predicate =
        holds ? compare.getPredicate()
              : arith::invertPredicate(compare.getPredicate());
    return proves(predicate, compare.getLhs(), compare.getRhs()) ||
           proves(mirror(predicate), compare.getRhs(), compare.getLhs());
  });
}
