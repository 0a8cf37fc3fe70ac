//===- LiveValues.cpp - Values that outlive a suspension ------------------===//

#include "PTX/Support/LiveValues.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir::ptx;

static void hoistOperandlessOps(Region &region) {
  Operation *entryEnd = region.front().getTerminator();
  for (Block &block : llvm::drop_begin(region))
    for (Operation &op : llvm::make_early_inc_range(block.without_terminator()))
      if (op.getNumOperands() == 0 && op.getNumRegions() == 0 && isPure(&op))
        op.moveBefore(entryEnd);
}

static Block *getBlockIn(Region &region, OpOperand &use) {
  return region.findAncestorBlockInRegion(*use.getOwner()->getBlock());
}

namespace {
/// Traces one value at a time from its uses back to its definition, so that
/// the work is proportional to the live ranges.
class LiveRangeTracer {
public:
  LiveRangeTracer(Region &region, ArrayRef<Block *> resumePoints)
      : region(region) {
    for (auto [index, block] : llvm::enumerate(region))
      blocks[&block].start = 2 * index;
    for (Block *block : resumePoints)
      blocks[block].isResumePoint = true;
  }

  LiveValue trace(Value value);

private:
  struct BlockState {
    unsigned start = 0;
    bool isResumePoint = false;
    /// The last value that was found to be live on entry.
    Value visitor;
  };

  Region &region;
  DenseMap<Block *, BlockState> blocks;
};
} // namespace

LiveValue LiveRangeTracer::trace(Value value) {
  Block *home = value.getParentBlock();
  unsigned definition = blocks[home].start + 1;
  LiveValue live{value, {}, definition, definition};
  auto cover = [&](unsigned position) {
    live.spanBegin = std::min(live.spanBegin, position);
    live.spanEnd = std::max(live.spanEnd, position);
  };

  SmallVector<Block *> worklist;
  for (OpOperand &use : value.getUses())
    worklist.push_back(getBlockIn(region, use));
  while (!worklist.empty()) {
    Block *block = worklist.pop_back_val();
    BlockState &state = blocks[block];
    if (block == home || std::exchange(state.visitor, value) == value)
      continue;
    cover(state.start);
    if (state.isResumePoint)
      live.resumePoints.push_back(block);
    for (Block *predecessor : block->getPredecessors()) {
      cover(blocks[predecessor].start + 1);
      worklist.push_back(predecessor);
    }
  }
  return live;
}

SmallVector<LiveValue> ptx::findLiveValues(Region &region,
                                           ArrayRef<Block *> resumePoints) {
  hoistOperandlessOps(region);
  LiveRangeTracer tracer(region, resumePoints);
  SmallVector<LiveValue> found;
  auto consider = [&](ValueRange values) {
    for (Value value : values)
      if (LiveValue live = tracer.trace(value); !live.resumePoints.empty())
        found.push_back(std::move(live));
  };
  for (Block &block : llvm::drop_begin(region)) {
    consider(block.getArguments());
    for (Operation &op : block)
      consider(op.getResults());
  }
  return found;
}

void ptx::demoteToSlots(ArrayRef<std::pair<Value, Value>> valuesAndSlots) {
  // The writes come first, so that the reads are put ahead of them.
  for (auto [value, slot] : valuesAndSlots) {
    OpBuilder builder(value.getContext());
    builder.setInsertionPointAfterValue(value);
    memref::StoreOp::create(builder, value.getLoc(), value, slot, ValueRange());
  }
  for (auto [value, slot] : valuesAndSlots) {
    Block *home = value.getParentBlock();
    llvm::SmallDenseMap<Block *, Value> copies;
    for (OpOperand &use : llvm::make_early_inc_range(value.getUses())) {
      Block *block = getBlockIn(*home->getParent(), use);
      if (block == home)
        continue;
      Value &copy = copies[block];
      if (!copy) {
        auto builder = OpBuilder::atBlockBegin(block);
        copy =
            memref::LoadOp::create(builder, value.getLoc(), slot, ValueRange());
      }
      use.set(copy);
    }
  }
}
