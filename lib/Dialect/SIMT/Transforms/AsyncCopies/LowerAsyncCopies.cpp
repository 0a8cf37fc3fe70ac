//===- LowerAsyncCopies.cpp - Copies through registers --------------------===//

#include "CopyPlan.h"
#include "Utils/PassDetail.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::simt {
#define GEN_PASS_DEF_LOWERASYNCCOPIESPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

namespace {
struct LowerAsyncCopiesPass
    : CoreFormPass<simt::impl::LowerAsyncCopiesPassBase<LowerAsyncCopiesPass>> {
  using CoreFormBase::CoreFormBase;

  LogicalResult transform() override {
    func::FuncOp function = getOperation();
    if (collectBackwards<AsyncCopyOp, AwaitCopiesOp, CommitCopiesOp>(function)
            .empty())
      return unchanged();
    IRRewriter rewriter(function);
    (void)eraseUnreachableBlocks(rewriter, function.getBody());
    carryOut(function, scheduleCopies(function, maxPendingBytes));
    for (Operation *op :
         collectBackwards<AwaitCopiesOp, CommitCopiesOp>(function))
      op->erase();
    return success();
  }
};
} // namespace
