//===- RotateCopies.cpp - Start copies at the top of their loop -----------===//

#include "AsyncCopies/Copies.h"
#include "PTX/Dialect/SIMT/Analysis/Addresses.h"
#include "Utils/CodeBuilder.h"
#include "Utils/PassDetail.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::simt {
#define GEN_PASS_DEF_ROTATECOPIESPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

//===----------------------------------------------------------------------===//
// Finding what ends an iteration
//===----------------------------------------------------------------------===//

namespace {
/// The copies and commits that end a block.
struct Segment {
  SmallVector<Operation *> ops;
  /// Whether a thread can reach the back edge without running them.
  bool isOptional = false;
};

/// The segments that only bookkeeping parts from a back edge, in order.
struct Tail {
  BlockOperand *backEdge;
  SmallVector<Segment, 1> segments;
};
} // namespace

/// Collects the end of `block`, and tells whether that is all of it.
static bool findSegment(Block &block, Segment &segment) {
  for (Operation &op : llvm::reverse(block)) {
    if (isa<AsyncCopyOp, CommitCopiesOp>(op))
      segment.ops.push_back(&op);
    else if (!isBookkeeping(&op))
      return false;
  }
  return true;
}

/// Goes back through the blocks from which every path leads to `backEdge`, and
/// closes no loop on the way. So no block is in two tails.
static std::optional<Tail> findTail(BlockOperand &backEdge,
                                    DominanceInfo &dominance) {
  Block *latch = backEdge.getOwner()->getBlock();
  Tail tail = {&backEdge, {}};
  bool hasCopy = false;
  DenseMap<Block *, unsigned> edgesSeen;
  // The ways to the latch that avoid the block at hand. To dominate the latch
  // is not enough, since an inner loop may come back to it.
  unsigned otherWays = 0;
  SmallVector<Block *> worklist = {latch};
  while (!worklist.empty()) {
    Block *block = worklist.pop_back_val();
    otherWays -= edgesSeen.lookup(block);
    Segment segment;
    segment.isOptional = otherWays != 0;
    if (findSegment(*block, segment)) {
      // The loop does nothing that could hide a load.
      if (block == backEdge.get())
        return std::nullopt;
      for (Block *from : block->getPredecessors()) {
        ++otherWays;
        if (!dominance.dominates(block, from) &&
            ++edgesSeen[from] == from->getNumSuccessors())
          worklist.push_back(from);
      }
    } else {
      ++otherWays;
    }
    if (segment.ops.empty())
      continue;
    hasCopy |= llvm::any_of(segment.ops, llvm::IsaPred<AsyncCopyOp>);
    std::reverse(segment.ops.begin(), segment.ops.end());
    tail.segments.push_back(std::move(segment));
  }
  if (!hasCopy)
    return std::nullopt;
  std::reverse(tail.segments.begin(), tail.segments.end());
  return tail;
}

//===----------------------------------------------------------------------===//
// Putting it off
//===----------------------------------------------------------------------===//

namespace {
/// A segment that has been replaced by a note of its operands, in variables.
class DeferredSegment {
public:
  DeferredSegment(CodeBuilder &builder, func::FuncOp function,
                  const Segment &segment);

  /// Does what the segment would have done when it was last passed.
  void replay() const;

private:
  struct Copy {
    Location loc;
    uint32_t bytes;
    Value destination;
    int64_t offset;
    Value source;
    /// The word of flags if there is a `flag`, which means all or nothing.
    Value valid;
    int64_t flag;
  };

  void emitOps() const;

  CodeBuilder &builder;
  /// A commit has no entry of its own.
  SmallVector<std::optional<Copy>, 0> ops;
  KeptValues operands;
  /// For an optional segment.
  std::optional<CodeBuilder::Variable> wasPassed;
};
} // namespace

DeferredSegment::DeferredSegment(CodeBuilder &builder, func::FuncOp function,
                                 const Segment &segment)
    : builder(builder), operands(builder) {
  builder.setInsertionPointToStart(&function.front());
  if (segment.isOptional)
    wasPassed = builder.createVariable(builder.flag(false));
  builder.setInsertionPoint(segment.ops.back());
  if (wasPassed)
    wasPassed->set(1);

  // One word costs less to carry than a flag for each copy.
  Int flags = builder.word(0);
  unsigned numFlags = 0;
  for (Operation *op : segment.ops) {
    std::optional<Copy> &entry = ops.emplace_back();
    auto copy = dyn_cast<AsyncCopyOp>(op);
    if (!copy)
      continue;
    auto [base, offset] = splitConstantOffset(copy.getDestination());
    entry = Copy{copy.getLoc(),    copy.getBytes(), base,      offset,
                 copy.getSource(), copy.getValid(), /*flag=*/0};
    if (isAllOrNothing(copy) && !matchPattern(entry->valid, m_Constant()) &&
        numFlags < flags.getWidth()) {
      entry->flag = int64_t{1} << numFlags++;
      flags = flags | select(builder.wrap(entry->valid).ne(0),
                             builder.word(entry->flag), 0);
    }
  }
  Value word = flags;
  for (std::optional<Copy> &copy : ops) {
    if (!copy)
      continue;
    if (copy->flag)
      copy->valid = word;
    for (Value operand : {copy->destination, copy->source, copy->valid})
      operands.keep(operand);
  }
  for (Operation *op : segment.ops)
    op->erase();
}

void DeferredSegment::emitOps() const {
  IRMapping values = operands.recall();
  auto recall = [&](Value value) { return builder.wrap(values.lookup(value)); };
  for (const std::optional<Copy> &copy : ops) {
    if (!copy) {
      CommitCopiesOp::create(builder);
      continue;
    }
    Value destination = recall(copy->destination) + copy->offset;
    Int valid = recall(copy->valid);
    if (copy->flag)
      valid = select((valid & copy->flag).ne(0), builder.word(copy->bytes), 0);
    AsyncCopyOp::create(builder, copy->loc, destination,
                        values.lookup(copy->source), valid.getValue(),
                        copy->bytes);
  }
}

void DeferredSegment::replay() const {
  if (!wasPassed)
    return emitOps();
  builder.ifThen(wasPassed->load(), [&] { emitOps(); });
  wasPassed->set(int64_t{0});
  // An iteration that skips the segment would keep them in registers.
  operands.forget();
}

static void rotate(CodeBuilder &builder, func::FuncOp function,
                   const Tail &tail) {
  std::vector<DeferredSegment> segments;
  for (const Segment &segment : tail.segments)
    segments.emplace_back(builder, function, segment);
  auto replay = [&] {
    for (const DeferredSegment &segment : segments)
      segment.replay();
  };

  for (BlockOperand &edge : tail.backEdge->getOwner()->getBlockOperands())
    if (&edge != tail.backEdge)
      builder.insertBefore(splitEdge(builder, edge), replay);

  Block *header = tail.backEdge->get();
  builder.setInsertionPointToStart(&function.front());
  CodeBuilder::Variable isOwed = builder.createVariable(builder.flag(false));
  builder.setInsertionPoint(splitEdge(builder, *tail.backEdge));
  isOwed.set(1);
  builder.insertBefore(&header->front(), [&] {
    builder.ifThen(isOwed.load(), replay);
    isOwed.set(int64_t{0});
  });
}

static SmallVector<Tail, 0> findTails(func::FuncOp function) {
  SmallVector<Tail, 0> tails;
  DominanceInfo dominance;
  for (Block &block : function) {
    MutableArrayRef<BlockOperand> edges =
        block.getTerminator()->getBlockOperands();
    BlockOperand *backEdge = llvm::find_if(edges, [&](BlockOperand &edge) {
      return dominance.dominates(edge.get(), &block);
    });
    if (backEdge == edges.end())
      continue;
    if (std::optional<Tail> tail = findTail(*backEdge, dominance))
      tails.push_back(std::move(*tail));
  }

  return tails;
}

namespace {
struct RotateCopiesPass
    : CoreFormPass<simt::impl::RotateCopiesPassBase<RotateCopiesPass>> {
  LogicalResult transform() override {
    func::FuncOp function = getOperation();
    if (!TargetDescription::lookup(function).rotateCopies ||
        function.getOps<AsyncCopyOp>().empty())
      return unchanged();
    IRRewriter rewriter(function);
    (void)eraseUnreachableBlocks(rewriter, function.getBody());
    SmallVector<Tail, 0> tails = findTails(function);
    numRotated += tails.size();
    CodeBuilder builder(function);
    for (const Tail &tail : tails)
      rotate(builder, function, tail);
    return success();
  }
};
} // namespace
