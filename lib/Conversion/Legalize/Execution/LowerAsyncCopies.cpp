//===- LowerAsyncCopies.cpp - Copies through registers --------------------===//
//
// A copy loads where it starts and stores as late as it may, so that the work
// in between hides the load. In the meantime it is pending: its data and its
// destination are variables, with a flag that says whether they hold anything.
//
//===----------------------------------------------------------------------===//

#include "Alignment.h"
#include "CodeBuilder.h"
#include "PassDetail.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/PostOrderIterator.h"

#include <map>

namespace mlir::simt {
#define GEN_PASS_DEF_LOWERASYNCCOPIESPASS
#include "PTX/Conversion/Legalize/Execution/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

//===----------------------------------------------------------------------===//
// Choosing where to store
//===----------------------------------------------------------------------===//

namespace {
/// The copies that may be pending, by number, each with the most groups that
/// can have been committed since it started.
using Pending = std::map<unsigned, uint64_t>;

/// Decides which copies to complete before each op and on each edge.
///
/// What a block admits as pending is only a matter of speed: each edge into it
/// completes the copies that it does not admit, or admits only younger.
class Schedule {
public:
  Schedule(Region &body, unsigned maxBytes);

  /// In reverse post-order, which numbers them.
  SmallVector<AsyncCopyOp> copies;
  llvm::MapVector<Operation *, SmallVector<unsigned>> beforeOps;
  llvm::MapVector<BlockOperand *, SmallVector<unsigned>> onEdges;

private:
  struct BlockState {
    unsigned order = 0;
    /// The number of the first copy in or after the block.
    unsigned firstCopy = 0;
    Pending atEntry, atExit;
  };

  unsigned getBytes(const Pending &pending);
  Pending join(Block *block, bool backEdges);
  Pending admit(Block *block, bool knowsBackEdges);
  void step(Operation *op, Pending &pending);
  void planEdge(BlockOperand &edge);

  unsigned maxBytes;
  llvm::MapVector<Block *, BlockState> blocks;
  DenseMap<Operation *, unsigned> numbers;
};
} // namespace

Schedule::Schedule(Region &body, unsigned maxBytes) : maxBytes(maxBytes) {
  for (Block *block : llvm::ReversePostOrderTraversal(&body.front())) {
    BlockState state;
    state.order = blocks.size();
    state.firstCopy = copies.size();
    blocks.insert({block, state});
    for (AsyncCopyOp copy : block->getOps<AsyncCopyOp>()) {
      numbers[copy] = copies.size();
      copies.push_back(copy);
    }
  }
  // The first round only finds what each loop has pending at its end.
  for (bool knowsBackEdges : {false, true}) {
    beforeOps.clear();
    for (auto &[block, state] : blocks) {
      Pending pending = state.atEntry = admit(block, knowsBackEdges);
      for (Operation &op : *block)
        step(&op, pending);
      state.atExit = std::move(pending);
    }
  }
  for (Block &block : body)
    for (BlockOperand &edge : block.getTerminator()->getBlockOperands())
      planEdge(edge);
}

unsigned Schedule::getBytes(const Pending &pending) {
  unsigned bytes = 0;
  for (unsigned copy : llvm::make_first_range(pending))
    bytes += copies[copy].getBytes();
  return bytes;
}

/// The latest copies that come along one kind of edge, each at its youngest.
Pending Schedule::join(Block *block, bool backEdges) {
  Pending joined;
  for (Block *predecessor : block->getPredecessors()) {
    const BlockState &from = blocks[predecessor];
    if ((from.order >= blocks[block].order) != backEdges)
      continue;
    for (auto [copy, age] : from.atExit) {
      uint64_t &youngest = joined.try_emplace(copy, age).first->second;
      youngest = std::min(youngest, age);
    }
    while (getBytes(joined) > maxBytes)
      joined.erase(joined.begin());
  }
  return joined;
}

Pending Schedule::admit(Block *block, bool knowsBackEdges) {
  const BlockState &state = blocks[block];
  bool isHeader = llvm::any_of(block->getPredecessors(), [&](Block *from) {
    return blocks[from].order >= state.order;
  });
  if (knowsBackEdges && isHeader) {
    // A loop carries its own copies, or those that merely pass through it.
    Pending carried = join(block, /*backEdges=*/true);
    if (carried != state.atEntry) {
      carried.erase(carried.begin(), carried.lower_bound(state.firstCopy));
      return carried;
    }
  }
  return join(block, /*backEdges=*/false);
}

/// Whether copies cannot be followed through `op`.
static bool isOpaque(Operation *op) {
  return isa<CallOpInterface, CallIndirectOp, ExitOp, func::ReturnOp>(op) ||
         op->getNumRegions() != 0;
}

void Schedule::step(Operation *op, Pending &pending) {
  auto complete = [&](std::optional<uint64_t> olderThan = std::nullopt) {
    for (auto [copy, age] : llvm::make_early_inc_range(pending)) {
      if (olderThan && age <= *olderThan)
        continue;
      beforeOps[op].push_back(copy);
      pending.erase(copy);
    }
  };
  if (auto copy = dyn_cast<AsyncCopyOp>(op)) {
    // All at once: a store that follows a load may have to wait for it.
    unsigned number = numbers.at(op);
    if (pending.count(number) || getBytes(pending) + copy.getBytes() > maxBytes)
      complete();
    pending[number] = 0;
  } else if (isa<CommitCopiesOp>(op)) {
    for (uint64_t &age : llvm::make_second_range(pending))
      ++age;
  } else if (auto wait = dyn_cast<AwaitCopiesOp>(op)) {
    complete(wait.getExcept());
  } else if (isOpaque(op)) {
    complete();
  }
}

void Schedule::planEdge(BlockOperand &edge) {
  const Pending &admitted = blocks[edge.get()].atEntry;
  for (auto [copy, age] : blocks[edge.getOwner()->getBlock()].atExit) {
    auto entry = admitted.find(copy);
    if (entry == admitted.end() || entry->second < age)
      onEdges[&edge].push_back(copy);
  }
}

//===----------------------------------------------------------------------===//
// Loading and storing
//===----------------------------------------------------------------------===//

static Type getDataType(AsyncCopyOp copy) {
  Type word = copy.getValid().getType();
  return copy.getBytes() == 4 ? word
                              : VectorType::get(copy.getBytes() / 4, word);
}

/// Zeroes all but the first `size` bytes of the words in `data`.
static Value keepFirstBytes(CodeBuilder &builder, Value data, const Int &size) {
  auto mask = [&](Value word, int64_t index) -> Value {
    Int left = (size - 4 * index).max(0, /*isSigned=*/true);
    Int partial = ~(size.like(-1) << ((left & 3) << 3));
    return builder.wrap(word) & select(left.ult(4), partial, -1);
  };
  auto type = dyn_cast<VectorType>(data.getType());
  if (!type)
    return mask(data, 0);
  SmallVector<Value, 4> words;
  for (int64_t index : llvm::seq(type.getNumElements()))
    words.push_back(
        mask(vector::ExtractOp::create(builder, data, index), index));
  return vector::FromElementsOp::create(builder, type, words);
}

namespace {
/// The variables of one copy.
class Transfer {
public:
  Transfer(CodeBuilder &builder, AsyncCopyOp copy)
      : builder(builder),
        isPending(builder.createVariable(builder.flag(false))),
        base(builder.createVariable(builder.getI32Type())),
        data(builder.createVariable(getDataType(copy))) {
    // Kept apart, so that neighbouring copies share the register for the rest.
    APInt constant;
    auto sum = copy.getDestination().getDefiningOp<arith::AddIOp>();
    if (sum && matchPattern(sum.getRhs(), m_ConstantInt(&constant))) {
      offset = constant.getSExtValue();
      copy.getDestinationMutable().assign(sum.getLhs());
    }
  }

  /// The source is aligned, so if any of it can be read, all of it can.
  void start(AsyncCopyOp copy) const {
    Type type = getDataType(copy);
    Int valid = builder.wrap(copy.getValid());
    data.set(arith::ConstantOp::create(builder, builder.getZeroAttr(type)));
    builder.ifThen(valid.ne(0), [&] {
      data.set(LoadOp::create(builder, type, Space::Global, copy.getSource()));
    });
    if (!isKnownMultiple(copy.getValid(), copy.getBytes()))
      data.set(keepFirstBytes(builder, data.load(), valid));
    base.set(copy.getDestination());
    isPending.set(1);
  }

  void complete() const {
    Value address = base.get() + offset, stored = data.load();
    builder.ifThen(isPending.load(),
                   [&] { builder.store(Space::Shared, address, stored); });
    isPending.set(int64_t{0});
    // This frees their registers.
    base.set(ub::PoisonOp::create(builder, address.getType()));
    data.set(ub::PoisonOp::create(builder, stored.getType()));
  }

private:
  CodeBuilder &builder;
  CodeBuilder::Variable isPending, base, data;
  int64_t offset = 0;
};
} // namespace

/// Puts a block on `edge`, and gives its terminator.
static Operation *splitEdge(OpBuilder &builder, BlockOperand &edge) {
  Block *successor = edge.get();
  Location loc = edge.getOwner()->getLoc();
  Block *middle = builder.createBlock(
      successor, successor->getArgumentTypes(),
      SmallVector<Location>(successor->getNumArguments(), loc));
  edge.set(middle);
  return cf::BranchOp::create(builder, loc, successor, middle->getArguments());
}

static void lowerCopies(func::FuncOp function, Schedule &schedule) {
  CodeBuilder builder(function);
  std::vector<Transfer> transfers;
  for (AsyncCopyOp copy : schedule.copies) {
    builder.setInsertionPointToStart(&function.front());
    transfers.emplace_back(builder, copy);
  }
  for (auto &[edge, copies] : schedule.onEdges)
    schedule.beforeOps[splitEdge(builder, *edge)] = copies;

  // Each place becomes an op that can be expanded, from the end of each block.
  DenseMap<Operation *, ArrayRef<unsigned>> completions;
  for (auto &[op, copies] : schedule.beforeOps) {
    builder.setInsertionPoint(op);
    completions[AwaitCopiesOp::create(builder, op->getLoc(), IntegerAttr())] =
        copies;
  }
  DenseMap<Operation *, const Transfer *> starts;
  for (auto [copy, transfer] : llvm::zip_equal(schedule.copies, transfers))
    starts[copy] = &transfer;

  for (Operation *op :
       collectBackwards<AsyncCopyOp, AwaitCopiesOp, CommitCopiesOp>(function)) {
    if (!starts.contains(op) && !completions.contains(op)) {
      op->erase();
      continue;
    }
    builder.expand(op, [&] {
      if (const Transfer *transfer = starts.lookup(op))
        transfer->start(cast<AsyncCopyOp>(op));
      for (unsigned copy : completions.lookup(op))
        transfers[copy].complete();
      return SmallVector<Value>();
    });
  }
}

namespace {
struct LowerAsyncCopiesPass
    : simt::impl::LowerAsyncCopiesPassBase<LowerAsyncCopiesPass> {
  using Base::Base;

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    SmallVector<Operation *> ops =
        collectBackwards<AsyncCopyOp, AwaitCopiesOp, CommitCopiesOp>(function);
    if (ops.empty())
      return markAllAnalysesPreserved();
    for (Operation *op : ops) {
      if (op->getParentOp() != function) {
        op->emitOpError("must be directly in a function");
        return signalPassFailure();
      }
    }
    IRRewriter rewriter(function);
    (void)eraseUnreachableBlocks(rewriter, function.getBody());
    Schedule schedule(function.getBody(), maxPendingBytes);
    lowerCopies(function, schedule);
  }
};
} // namespace
