//===- SlotPromotion.cpp - SSA construction -------------------------------===//
//
// A slot is a mutable variable, such as a PTX register. Its reads are first
// resolved within each block. Then, for each slot that is still read, the
// blocks where it is live are labelled with their incoming value, in reverse
// post-order and at first ignoring retreating edges. A block that receives two
// different labels gets an argument, and the labelling is repeated until the
// retreating edges agree with it. Two different labels always arrive by
// disjoint paths, so the result is minimal even for an irreducible CFG.
//
// A slot may be live across most of a function. So a block takes its label
// straight from a distant dominator if no write can come between the two.
//
//===----------------------------------------------------------------------===//

#include "PTX/Support/SlotPromotion.h"

#include "PTX/Support/Dominators.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;
using namespace mlir::ptx;

namespace {

/// A value of a slot. A written value is held through its operand, because it
/// may itself be a read that has yet to be replaced.
class Definition {
public:
  Definition() = default;
  explicit Definition(OpOperand *written) : written(written) {}
  explicit Definition(Value fixed) : fixed(fixed) {}

  /// Null if the slot is undefined.
  Value get() const { return written ? written->get() : fixed; }

private:
  OpOperand *written = nullptr;
  Value fixed;
};

struct BlockInfo;

struct Edge {
  BlockInfo *source;
  unsigned successorIndex;
  SmallVector<Definition, 0> operands;
};

/// What one slot does in one block.
struct SlotState {
  OpOperand *lastWrite = nullptr;
  Definition incoming;
  /// A dominator whose outgoing value is the incoming one, if any was found.
  BlockInfo *shortcut = nullptr;
  bool isLiveIn = false;
  bool hasArgument = false;

  Definition getOutgoing() const {
    return lastWrite ? Definition(lastWrite) : incoming;
  }
};

struct BlockInfo {
  static constexpr unsigned kUnreachable = ~0U;

  Block *block = nullptr;
  /// The place in reverse post-order.
  unsigned order = kUnreachable;
  SmallVector<Edge, 2> predecessors;
  /// The immediate dominator, and one further up, by which any is found in
  /// logarithmic time. Both are null for the entry.
  BlockInfo *parent = nullptr, *ancestor = nullptr;
  unsigned depth = 0;
  /// Each retreating edge spans a range of the order, and ranges that overlap
  /// are extended until they nest. `range` is the first block of the innermost
  /// range that contains this block. For such a first block, `rangeEnd` is the
  /// last position in its range, and `outerRange` starts the enclosing range.
  BlockInfo *range = nullptr, *outerRange = nullptr;
  unsigned rangeEnd = 0;
  /// The state of the slot that is being promoted.
  SlotState state;

  bool isReachable() const { return order != kUnreachable; }
};

/// The accesses of a slot that matter beyond their own block.
struct ExposedAccesses {
  SmallVector<std::pair<BlockInfo *, Operation *>, 1> reads;
  SmallVector<std::pair<BlockInfo *, OpOperand *>, 1> lastWrites;
};

} // namespace

/// Links `info` into the dominator tree. The `ancestor` pointers skip as in a
/// skew-binary random-access list, so any dominator is reached in logarithmic
/// time.
static void linkToDominator(BlockInfo &info, BlockInfo &parent) {
  info.parent = info.ancestor = &parent;
  info.depth = parent.depth + 1;
  BlockInfo *first = parent.ancestor;
  if (first && first->ancestor &&
      parent.depth - first->depth == first->depth - first->ancestor->depth)
    info.ancestor = first->ancestor;
}

static void findRanges(ArrayRef<BlockInfo *> ordered) {
  // The blocks that are in no range so far, the earliest on top.
  SmallVector<BlockInfo *> outside;
  for (BlockInfo *info : llvm::reverse(ordered)) {
    info->rangeEnd = info->order;
    for (const Edge &edge : info->predecessors) {
      if (!edge.source->isReachable() || edge.source->order < info->order)
        continue;
      info->range = info;
      info->rangeEnd = std::max(info->rangeEnd, edge.source->order);
    }
    while (!outside.empty() && outside.back()->order <= info->rangeEnd) {
      BlockInfo *inner = outside.pop_back_val();
      (inner->range ? inner->outerRange : inner->range) = info;
      info->rangeEnd = std::max(info->rangeEnd, inner->rangeEnd);
    }
    outside.push_back(info);
  }
}

/// Finds the furthest dominator of `info` such that no path from it to `info`
/// passes a write; null if there is none. `writes` has the sorted positions of
/// the writing blocks. This relies on the ranges: a path, followed backwards,
/// can move later in the order only within a range whose first block it passes.
static BlockInfo *findShortcut(BlockInfo &info, ArrayRef<unsigned> writes) {
  const unsigned *later = llvm::lower_bound(writes, info.order);
  unsigned earliest = later == writes.begin() ? 0 : *std::prev(later);
  BlockInfo *range = later == writes.end() ? nullptr : info.range;
  while (range && range->order > earliest && range->rangeEnd < *later)
    range = range->outerRange;
  if (range)
    earliest = std::max(earliest, range->order);

  BlockInfo *found = &info;
  while (found->parent && found->parent->order >= earliest)
    found =
        found->ancestor->order >= earliest ? found->ancestor : found->parent;
  return found == &info ? nullptr : found;
}

class SlotPromoter::Construction {
public:
  Construction(const SlotPromoter &promoter, Region &region,
               UndefinedFn makeUndefined)
      : promoter(promoter), region(region), makeUndefined(makeUndefined),
        dominators(region), blocks(region.getBlocks().size()),
        exposed(promoter.slots.size()) {}

  void run() {
    buildGraph();
    for (BlockInfo &info : blocks)
      resolveWithinBlock(info);
    // These come first so that copies of them are recognised as one value.
    for (ExposedAccesses &slot : exposed)
      resolveByDominance(slot);
    for (auto [slot, declaration] : llvm::zip_equal(exposed, promoter.slots))
      if (!slot.reads.empty())
        resolveAcrossBlocks(slot, declaration.first, declaration.second);
    appendBranchOperands();
    for (Operation *op : resolved)
      op->erase();
  }

private:
  void buildGraph() {
    DenseMap<Block *, BlockInfo *> infoOf;
    for (auto [block, info] : llvm::zip_equal(region, blocks)) {
      info.block = &block;
      infoOf[&block] = &info;
    }
    for (BlockInfo &info : blocks)
      for (auto [index, next] : llvm::enumerate(info.block->getSuccessors()))
        infoOf[next]->predecessors.push_back(
            {&info, static_cast<unsigned>(index), {}});
    SmallVector<BlockInfo *> ordered;
    for (Block *block : llvm::reverse(dominators.getPostOrder())) {
      BlockInfo *info = infoOf[block];
      info->order = ordered.size();
      ordered.push_back(info);
      if (info->order != 0)
        linkToDominator(*info,
                        *infoOf[dominators.getImmediateDominator(block)]);
    }
    findRanges(ordered);
  }

  Value materialize(Definition definition, Type type) {
    if (Value value = definition.get())
      return value;
    Value &value = undefined[type];
    if (!value) {
      OpBuilder builder(region);
      value = makeUndefined(builder, region.getLoc(), type);
    }
    return value;
  }

  void replaceRead(Operation *read, Definition definition) {
    Value result = read->getResult(0);
    result.replaceAllUsesWith(materialize(definition, result.getType()));
  }

  void resolveWithinBlock(BlockInfo &info) {
    info.block->walk([&](Operation *op) {
      auto found = promoter.accesses.find(op);
      if (found == promoter.accesses.end())
        return;
      resolved.push_back(op);
      auto &[reads, writes] = exposed[found->second.slot];
      OpOperand *written = found->second.written;
      bool isWrittenHere = !writes.empty() && writes.back().first == &info;
      if (written && isWrittenHere)
        writes.back().second = written;
      else if (written)
        writes.emplace_back(&info, written);
      else if (isWrittenHere)
        replaceRead(op, Definition(writes.back().second));
      else if (!op->use_empty())
        reads.emplace_back(&info, op);
    });
  }

  /// Resolves the reads that the slot's only writing block dominates.
  void resolveByDominance(ExposedAccesses &slot) {
    if (slot.lastWrites.size() != 1 ||
        !slot.lastWrites.front().first->isReachable())
      return;
    Block *writer = slot.lastWrites.front().first->block;
    Definition definition(slot.lastWrites.front().second);
    llvm::erase_if(slot.reads, [&](std::pair<BlockInfo *, Operation *> read) {
      if (!read.first->isReachable() || read.first->block == writer ||
          !dominators.dominates(writer, read.first->block))
        return false;
      replaceRead(read.second, definition);
      return true;
    });
  }

  /// The reachable blocks on entry to which the slot is live, in order, but for
  /// those that shortcuts pass over.
  static SmallVector<BlockInfo *> findLiveIn(const ExposedAccesses &slot) {
    SmallVector<BlockInfo *> live;
    auto markLive = [&](BlockInfo *info) {
      if (info->isReachable() && !std::exchange(info->state.isLiveIn, true))
        live.push_back(info);
    };
    for (BlockInfo *reader : llvm::make_first_range(slot.reads))
      markLive(reader);
    SmallVector<unsigned> writes;
    for (BlockInfo *writer : llvm::make_first_range(slot.lastWrites))
      writes.push_back(writer->order);
    llvm::sort(writes);
    auto markLiveOut = [&](BlockInfo *info) {
      if (!info->state.lastWrite)
        markLive(info);
    };
    for (size_t next = 0; next < live.size(); ++next) {
      BlockInfo &info = *live[next];
      info.state.shortcut = findShortcut(info, writes);
      if (info.state.shortcut)
        markLiveOut(info.state.shortcut);
      else
        for (Edge &edge : info.predecessors)
          markLiveOut(edge.source);
    }
    llvm::sort(live, [](const BlockInfo *lhs, const BlockInfo *rhs) {
      return lhs->order < rhs->order;
    });
    return live;
  }

  /// Whether an edge from a block before `orderLimit` disagrees with the label.
  static bool hasConflict(const BlockInfo &info, unsigned orderLimit) {
    if (info.state.shortcut)
      return false;
    return llvm::any_of(info.predecessors, [&](const Edge &edge) {
      return edge.source->order < orderLimit &&
             edge.source->state.getOutgoing().get() !=
                 info.state.incoming.get();
    });
  }

  static void label(ArrayRef<BlockInfo *> live, Type type, Location loc) {
    auto addArgument = [&](BlockInfo *info) {
      info->state.hasArgument = true;
      info->state.incoming = Definition(info->block->addArgument(type, loc));
    };
    SmallVector<BlockInfo *, 4> conflicting;
    do {
      llvm::for_each(conflicting, addArgument);
      for (BlockInfo *info : live) {
        if (info->state.hasArgument)
          continue;
        if (BlockInfo *dominator = info->state.shortcut) {
          info->state.incoming = dominator->state.getOutgoing();
          continue;
        }
        for (const Edge &edge : info->predecessors)
          if (edge.source->order < info->order)
            info->state.incoming = edge.source->state.getOutgoing();
        if (hasConflict(*info, info->order))
          addArgument(info);
      }
      conflicting = llvm::filter_to_vector<4>(live, [](const BlockInfo *info) {
        return !info->state.hasArgument &&
               hasConflict(*info, BlockInfo::kUnreachable);
      });
    } while (!conflicting.empty());
  }

  void resolveAcrossBlocks(const ExposedAccesses &slot, Type type,
                           Location loc) {
    for (auto [writer, written] : slot.lastWrites)
      writer->state.lastWrite = written;
    SmallVector<BlockInfo *> live = findLiveIn(slot);
    label(live, type, loc);

    for (BlockInfo *info : live)
      if (info->state.hasArgument)
        for (Edge &edge : info->predecessors)
          edge.operands.push_back(edge.source->state.getOutgoing());
    for (auto [reader, read] : slot.reads)
      replaceRead(read, reader->state.incoming);

    for (BlockInfo *info : live)
      info->state = {};
    for (BlockInfo *writer : llvm::make_first_range(slot.lastWrites))
      writer->state = {};
  }

  void appendBranchOperands() {
    for (BlockInfo &info : blocks) {
      for (const Edge &edge : info.predecessors) {
        if (edge.operands.empty())
          continue;
        SmallVector<Value> values;
        for (auto [definition, argument] : llvm::zip_equal(
                 edge.operands,
                 info.block->getArguments().take_back(edge.operands.size())))
          values.push_back(materialize(definition, argument.getType()));
        cast<BranchOpInterface>(edge.source->block->getTerminator())
            .getSuccessorOperands(edge.successorIndex)
            .append(values);
      }
    }
  }

  const SlotPromoter &promoter;
  Region &region;
  UndefinedFn makeUndefined;
  Dominators dominators;
  std::vector<BlockInfo> blocks;
  std::vector<ExposedAccesses> exposed;
  SmallVector<Operation *> resolved;
  DenseMap<Type, Value> undefined;
};

SlotPromoter::Slot SlotPromoter::addSlot(Type type, Location loc) {
  slots.emplace_back(type, loc);
  return slots.size() - 1;
}

void SlotPromoter::addRead(Slot slot, Operation *op) {
  accesses.try_emplace(op, Access{slot, nullptr});
}

void SlotPromoter::addWrite(Slot slot, OpOperand &value) {
  accesses.try_emplace(value.getOwner(), Access{slot, &value});
}

void SlotPromoter::promote(Region &region, UndefinedFn makeUndefined) {
  if (!accesses.empty())
    Construction(*this, region, makeUndefined).run();
  slots.clear();
  accesses.clear();
}
