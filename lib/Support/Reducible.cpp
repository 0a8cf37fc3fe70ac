//===- Reducible.cpp - Give every cycle one entry -------------------------===//

#include "PTX/Support/Reducible.h"

#include "PTX/Support/ValuePool.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "llvm/ADT/SCCIterator.h"

using namespace mlir;
using namespace mlir::ptx;

namespace {
/// A block, with only those edges that stay within some set of blocks.
struct Node {
  Block *block = nullptr;
  SmallVector<const Node *, 2> successors;
};
using BlockList = SmallVector<Block *>;
} // namespace

template <>
struct llvm::GraphTraits<const Node *> {
  // NOLINTBEGIN(readability-identifier-naming): GraphTraits fixes these names.
  using NodeRef = const Node *;
  using ChildIteratorType = const NodeRef *;
  static NodeRef getEntryNode(NodeRef node) { return node; }
  static auto child_begin(NodeRef node) { return node->successors.begin(); }
  static auto child_end(NodeRef node) { return node->successors.end(); }
  // NOLINTEND(readability-identifier-naming)
};

/// The maximal cycles among `blocks`.
static SmallVector<BlockList> findCycles(ArrayRef<Block *> blocks) {
  std::vector<Node> nodes(blocks.size());
  DenseMap<Block *, const Node *> nodeOf;
  Node root;
  for (auto [block, node] : llvm::zip_equal(blocks, nodes)) {
    node.block = block;
    nodeOf[block] = &node;
    root.successors.push_back(&node);
  }
  for (Node &node : nodes)
    for (Block *successor : node.block->getSuccessors())
      if (const Node *target = nodeOf.lookup(successor))
        node.successors.push_back(target);

  SmallVector<BlockList> cycles;
  for (auto it = llvm::scc_begin<const Node *>(&root); !it.isAtEnd(); ++it)
    if (it.hasCycle())
      cycles.push_back(llvm::map_to_vector(
          *it, [](const Node *node) { return node->block; }));
  return cycles;
}

/// Makes every edge to one of `entries` pass through one new block, whose
/// arguments are the entry's number and then those of that entry.
static void addDispatcher(ArrayRef<Block *> entries) {
  Location loc = entries.front()->getTerminator()->getLoc();
  ImplicitLocOpBuilder builder(loc, loc.getContext());
  Block *dispatcher =
      builder.createBlock(entries.front(), builder.getI32Type(), loc);
  // Analyses learn more of values that are kept apart, but each argument costs
  // an operand on every edge.
  constexpr size_t kMaxEntriesApart = 8;
  ValuePool pool;
  SmallVector<SmallVector<unsigned>> places;
  for (Block *entry : entries) {
    places.push_back(pool.place(entry->getArgumentTypes()));
    if (entries.size() <= kMaxEntriesApart)
      pool.stopSharing();
  }
  for (Type type : pool.getTypes())
    dispatcher->addArgument(type, loc);

  SmallVector<SmallVector<Value>> forwarded;
  for (auto [number, entry] : llvm::enumerate(entries)) {
    forwarded.push_back(
        llvm::map_to_vector(places[number], [&](unsigned place) -> Value {
          return dispatcher->getArgument(1 + place);
        }));
    // Each edge gets a relay block of its own. A relay that was shared by edges
    // from outside and inside the cycle would be a second entry again.
    for (BlockOperand &edge : llvm::make_early_inc_range(entry->getUses())) {
      Block *relay = builder.createBlock(dispatcher);
      SmallVector<Value> values(dispatcher->getNumArguments());
      values[0] = arith::ConstantIntOp::create(builder, int64_t(number), 32);
      for (unsigned place : places[number])
        values[1 + place] = relay->addArgument(pool.getTypes()[place], loc);
      for (auto [value, slot] :
           llvm::zip_equal(values, dispatcher->getArguments()))
        if (!value)
          value = ub::PoisonOp::create(builder, slot.getType());
      cf::BranchOp::create(builder, dispatcher, values);
      edge.set(relay);
    }
  }

  builder.setInsertionPointToEnd(dispatcher);
  auto numbers =
      llvm::to_vector(llvm::seq<int32_t>(1, int32_t(entries.size())));
  cf::SwitchOp::create(
      builder, dispatcher->getArgument(0), entries.front(), forwarded.front(),
      numbers, entries.drop_front(),
      llvm::to_vector_of<ValueRange>(llvm::drop_begin(forwarded)));
}

static LogicalResult makeReducible(ArrayRef<Block *> blocks, unsigned depth) {
  for (BlockList &cycle : findCycles(blocks)) {
    if (depth == kMaxLoopDepth)
      return emitError(cycle.front()->getTerminator()->getLoc())
             << "loops nest more than " << kMaxLoopDepth << " deep";
    DenseSet<Block *> members(cycle.begin(), cycle.end());
    auto isEntry = [&](Block *block) {
      return llvm::any_of(block->getPredecessors(), [&](Block *predecessor) {
        return !members.contains(predecessor);
      });
    };
    BlockList entries = llvm::filter_to_vector(cycle, isEntry);
    if (entries.size() > 1)
      addDispatcher(entries);
    else
      llvm::erase(cycle, entries.front());
    if (failed(makeReducible(cycle, depth + 1)))
      return failure();
  }
  return success();
}

LogicalResult ptx::makeReducible(Region &body) {
  return ::makeReducible(llvm::to_vector(llvm::make_pointer_range(body)), 0);
}
