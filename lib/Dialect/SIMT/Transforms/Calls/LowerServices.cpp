//===- LowerServices.cpp - Traps and assertions ---------------------------===//

#include "Utils/Faults.h"
#include "Utils/PassDetail.h"

namespace mlir::simt {
#define GEN_PASS_DEF_LOWERSERVICESPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

namespace {
struct LowerServicesPass
    : CoreFormPass<simt::impl::LowerServicesPassBase<LowerServicesPass>> {
  LogicalResult transform() override {
    func::FuncOp function = getOperation();
    if (!hasStatusBuffer(function))
      return unchanged();
    CodeBuilder builder(function);
    for (Operation *op : collectBackwards<TrapOp, AssertFailOp>(function))
      builder.expand(op, [&]() -> SmallVector<Value> {
        if (auto trap = dyn_cast<TrapOp>(op))
          recordFault(builder, trap.getFault());
        else
          recordFault(builder, Fault::Assertion, cast<AssertFailOp>(op));
        ExitOp::create(builder);
        return {};
      });
    return success();
  }
};
} // namespace
