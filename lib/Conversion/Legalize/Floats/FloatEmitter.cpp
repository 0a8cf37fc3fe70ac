//===- FloatEmitter.cpp - Calls and rare branches -------------------------===//

#include "FloatEmitter.h"

#include "PTX/Support/Remarks.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::simt;

bool FloatEmitter::has(uint32_t widths, Type type) {
  Type element = getElementTypeOrSelf(type);
  return isa<Float16Type, Float32Type, Float64Type>(element) &&
         (widths & element.getIntOrFloatBitWidth()) != 0;
}

Value FloatEmitter::call(StringRef name, Type type, ValueRange arguments) {
  ptx::remarkEmulation(builder.getLoc(),
                       "the target's own operation is not exact for every "
                       "operand, so software stands in");
  func::FuncOp callee = library.link(name, cast<FloatType>(type));
  return func::CallOp::create(builder, callee, arguments).getResult(0);
}

Value FloatEmitter::callRounding(StringRef name, Type type,
                                 SmallVector<Value> arguments,
                                 Rounding rounding) {
  arguments.push_back(Int(builder, 32, llvm::to_underlying(rounding)));
  Int bits(builder, call(name, type, arguments));
  return ptx::fromBits(bits.trunc(type.getIntOrFloatBitWidth()), type);
}

Value FloatEmitter::confirm(const Attempt &attempt,
                            function_ref<Value()> slowPath) {
  if (std::optional<uint64_t> isDoubtful = attempt.isDoubtful.getConstant())
    return *isDoubtful ? slowPath() : attempt.result;
  Block *head = builder.getInsertionBlock();
  if (!isa<func::FuncOp>(head->getParentOp()))
    return choose(attempt.isDoubtful, slowPath(), attempt.result);

  Block *tail = head->splitBlock(builder.getInsertionPoint());
  Value result = tail->addArgument(attempt.result.getType(), builder.getLoc());
  Block *slow = builder.createBlock(tail);
  Value slowResult = slowPath();
  cf::BranchOp::create(builder, tail, slowResult);

  constexpr std::array<int32_t, 2> kRarely = {1, 2000};
  builder.setInsertionPointToEnd(head);
  cf::CondBranchOp::create(builder, attempt.isDoubtful, slow, ValueRange(),
                           tail, attempt.result)
      .setWeights(kRarely);
  builder.setInsertionPointToStart(tail);
  return result;
}
