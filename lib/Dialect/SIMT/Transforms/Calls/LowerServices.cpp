//===- LowerServices.cpp - Traps and assertions ---------------------------===//

#include "Utils/Faults.h"
#include "Utils/PassDetail.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::simt {
#define GEN_PASS_DEF_LOWERSERVICESPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

/// Sends the traps of `kernel` to one block, if it has many. Each would be a
/// way out of the loops around it, and need a flag at every other.
static void shareTraps(func::FuncOp kernel, Fault fault) {
  constexpr size_t kMaxCopies = 16;
  auto traps = llvm::filter_to_vector(kernel.getOps<TrapOp>(), [&](TrapOp op) {
    return op.getFault() == fault;
  });
  if (traps.size() <= kMaxCopies)
    return;
  CodeBuilder builder(kernel);
  builder.setInsertionPointToEnd(&kernel.getBody().back());
  Block *report =
      builder.addBlock({builder.getI32Type(), builder.getI32Type()});
  for (TrapOp trap : llvm::reverse(traps)) {
    builder.setLoc(trap.getLoc());
    builder.setInsertionPoint(trap);
    cf::BranchOp::create(builder, report, getSourcePlace(builder));
    trap->getBlock()->splitBlock(trap);
  }
  builder.setInsertionPointToEnd(report);
  recordFault(builder, fault, /*assertion=*/nullptr, report->getArguments());
  func::ReturnOp::create(builder);
  IRRewriter rewriter(kernel.getContext());
  (void)eraseUnreachableBlocks(rewriter, kernel.getBody());
}

namespace {
struct LowerServicesPass
    : CoreFormPass<simt::impl::LowerServicesPassBase<LowerServicesPass>> {
  LogicalResult transform() override {
    func::FuncOp function = getOperation();
    if (!hasStatusBuffer(function))
      return unchanged();
    if (getKernelAttr(function))
      for (Fault fault :
           {Fault::Trap, Fault::StackOverflow, Fault::InvalidCall})
        shareTraps(function, fault);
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
