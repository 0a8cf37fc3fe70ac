//===- ExpandFences.cpp - Sequential consistency from atomics -------------===//
//
// The updates of one word are in a total order, and each reads what the one
// before wrote. With a release ahead of each and an acquire behind it, the
// earlier of any two synchronises with the later, which is what `fence.sc`
// promises.
//
//===----------------------------------------------------------------------===//

#include "PTX/Dialect/SIMT/IR/StatusBuffer.h"
#include "PTX/Support/Parallel.h"
#include "Utils/Faults.h"
#include "Utils/PassDetail.h"
#include "Utils/Scratch.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::simt {
#define GEN_PASS_DEF_EXPANDFENCESPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

static void expandFences(func::FuncOp kernel, ArrayRef<FenceOp> fences,
                         SymbolTable &symbols) {
  CodeBuilder builder(kernel);
  builder.setInsertionPointToStart(&kernel.front());
  // A block's fences are also ordered with the wider ones of its threads.
  std::optional<Scratch> blockWord;
  auto isForBlock = [](FenceOp op) { return op.getScope() == Scope::Block; };
  if (llvm::all_of(fences, isForBlock) &&
      Scratch::fitsInShared(kernel, symbols, /*numWords=*/1))
    blockWord.emplace(builder, kernel, symbols, /*numWords=*/1);

  for (FenceOp fence : fences) {
    builder.setInsertionPoint(fence);
    builder.setLoc(fence.getLoc());
    FenceOp::create(builder, Order::Release, fence.getScope());
    // A driver could make a load of an update that changes nothing.
    if (blockWord)
      blockWord->add(builder.word(0), builder.word(1));
    else
      builder.fetchAndUpdate(AtomicKind::Add, Space::Global,
                             getStatus(builder) + status::kFenceCount,
                             builder.word(1), Scope::Device);
    fence.setOrder(Order::AcqRel);
  }
}

namespace {
struct ExpandFencesPass
    : CoreFormPass<simt::impl::ExpandFencesPassBase<ExpandFencesPass>> {
  LogicalResult transform() override {
    llvm::MapVector<func::FuncOp, SmallVector<FenceOp>> fences;
    for (Operation *op : ptx::collectOps<FenceOp>(getOperation())) {
      auto fence = cast<FenceOp>(op);
      if (fence.getOrder() != Order::SeqCst)
        continue;
      auto function = op->getParentOfType<func::FuncOp>();
      if (!function || !getKernelAttr(function))
        return emitMissingPass(op, "--simt-inline-calls");
      fences[function].push_back(fence);
    }
    if (fences.empty())
      return unchanged();
    SymbolTable symbols(getOperation());
    for (auto &[kernel, ops] : fences)
      expandFences(kernel, ops, symbols);
    return success();
  }
};
} // namespace
