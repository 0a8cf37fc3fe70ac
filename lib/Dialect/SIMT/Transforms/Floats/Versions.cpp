//===- Versions.cpp - A fast and a slow copy of some ops ------------------===//

#include "Versions.h"

#include "PTX/Dialect/SIMT/IR/Attributes.h"
#include "PTX/Support/FloatBits.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::simt;
using ptx::Int;

static Value asFloat(ImplicitLocOpBuilder &builder, Value value) {
  return isa<FloatType>(value.getType())
             ? value
             : ptx::fromBits({builder, value}, builder.getF32Type());
}

Int simt::mayFail(ImplicitLocOpBuilder &builder,
                  const Precondition &precondition) {
  auto vectorType = dyn_cast<VectorType>(precondition.value.getType());
  if (precondition.value.getType().isInteger(64)) {
    Int pair(builder, precondition.value);
    Int low = mayFail(builder, {pair.trunc(32), precondition.quantum});
    return low |
           mayFail(builder, {pair.lshr(32).trunc(32), precondition.quantum});
  }
  if (!vectorType) {
    ptx::FloatBits x(builder, asFloat(builder, precondition.value));
    return x.isNonzeroBelow(precondition.quantum + x.format.fractionBits);
  }
  Int result(builder, 1, 0);
  for (int64_t index : llvm::seq(vectorType.getNumElements())) {
    Value element =
        builder.createOrFold<vector::ExtractOp>(precondition.value, index);
    result = result | mayFail(builder, {element, precondition.quantum});
  }
  return result;
}

Int simt::mayFailOrIsZero(ImplicitLocOpBuilder &builder,
                          const Precondition &precondition, const Int &always) {
  Value value = asFloat(builder, precondition.value);
  ptx::FloatFormat format(value.getType());
  Value magnitude = math::AbsFOp::create(builder, value);
  // Unlike a disjunction, the choice of a limit can be hoisted out of a loop.
  Int limit =
      select(always, Int(builder, format.width, format.magnitudeMask),
             format.powerOfTwo(precondition.quantum + format.fractionBits));
  return {builder,
          arith::CmpFOp::create(builder, arith::CmpFPredicate::ULT, magnitude,
                                ptx::fromBits(limit, format.type))};
}

void simt::branchRarely(ImplicitLocOpBuilder &builder, Value condition,
                        Block *rare, Block *usual, ValueRange usualOperands) {
  constexpr std::array<int32_t, 2> kWeights = {1, 2000};
  cf::CondBranchOp::create(builder, condition, rare, ValueRange(), usual,
                           usualOperands)
      .setWeights(kWeights);
}

Results simt::joinResults(Block *slow, const IRMapping &copies, Block *join) {
  Results results;
  auto isElsewhere = [&](OpOperand &use) {
    return use.getOwner()->getBlock() != slow;
  };
  for (Operation &op : *slow) {
    for (Value result : op.getResults()) {
      if (llvm::none_of(result.getUses(), isElsewhere))
        continue;
      result.replaceUsesWithIf(
          join->addArgument(result.getType(), result.getLoc()), isElsewhere);
      results.slow.push_back(result);
      results.fast.push_back(copies.lookup(result));
    }
  }
  return results;
}

HeaderHints::HeaderHints(Operation *function) {
  for (Region &body : function->getRegions())
    for (Block &block : body)
      if (kNoUnrollAttr.remove(&block.back()))
        headers.push_back(&block);
}

HeaderHints::~HeaderHints() {
  for (Block *header : headers)
    kNoUnrollAttr.addTo(&header->back());
}
