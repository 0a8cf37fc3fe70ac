//===- SparseSolver.h - Carry facts from definitions to uses ----*- C++ -*-===//
//
// Upstream's DataFlowSolver visits every op of a module, and needs its
// dead-code and constant analyses beside it. Ours often start from a handful of
// values, and must cost nothing where there are none.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_SUPPORT_SPARSESOLVER_H
#define PTX_SUPPORT_SPARSESOLVER_H

#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/PostOrderIterator.h"

#include <queue>

namespace mlir::ptx {

/// The value that `edge` passes for `argument`; null if its op does not say.
Value getPassedValue(BlockOperand &edge, BlockArgument argument);

/// The values that the branches to its block pass for `argument`. Empty for an
/// entry block, and if some predecessor does not say what it passes.
SmallVector<Value, 2> getIncomingValues(BlockArgument argument);

/// Solves a forward problem over SSA values, optimistically: a value has no
/// fact until one reaches it. `bool Fact::join(const Fact &other)` makes a fact
/// cover `other` too, and says whether that changed it, which it may do only a
/// bounded number of times.
///
/// The solver passes facts along branches to block arguments. A transfer
/// function computes those of results, and calls `raise` with them.
template <typename Fact>
class SparseSolver {
public:
  /// Values for which `isTracked` does not hold never get a fact.
  explicit SparseSolver(std::function<bool(Value)> isTracked = nullptr)
      : isTracked(std::move(isTracked)) {}

  /// Null if no fact has reached `value`. It lasts until the next `raise`.
  const Fact *find(Value value) const {
    auto found = facts.find(value);
    return found == facts.end() ? nullptr : &found->second;
  }

  /// `fact` is a copy, as it may be another value's, which an insertion moves.
  // NOLINTNEXTLINE(performance-unnecessary-value-param)
  void raise(Value value, Fact fact) {
    if (isTracked && !isTracked(value))
      return;
    auto [entry, isNew] = facts.try_emplace(value, fact);
    if (!isNew && !entry->second.join(fact))
      return;
    // A sweep will come to the other uses anyway.
    if (!swept ||
        (isa<BlockArgument>(value) && swept->contains(value.getParentBlock())))
      worklist.push(value);
  }

  /// Calls `transfer` once for each reachable op of `region`, definitions
  /// first. Only what changes along a back edge is then left to `propagate`.
  /// `getUnknown` gives the fact of a block argument whose source is not known.
  void sweep(Region &region, function_ref<void(Operation *)> transfer,
             function_ref<Fact(Value)> getUnknown) {
    swept.emplace();
    for (Value argument : region.getArguments())
      raise(argument, getUnknown(argument));
    for (Block *block : llvm::ReversePostOrderTraversal<Region *>(&region)) {
      swept->insert(block);
      for (Operation &op : *block)
        transfer(&op);
      for (BlockOperand &edge : block->back().getBlockOperands()) {
        for (BlockArgument argument : edge.get()->getArguments()) {
          if (Value value = getPassedValue(edge, argument))
            forward(value, argument);
          else
            raise(argument, getUnknown(argument));
        }
      }
    }
    swept.reset();
  }

  /// Calls `transfer` for each use of a value whose fact has changed, unless a
  /// branch passes it on, until nothing changes.
  void propagate(function_ref<void(OpOperand &)> transfer) {
    for (; !worklist.empty(); worklist.pop()) {
      Value value = worklist.front();
      for (OpOperand &use : value.getUses()) {
        if (BlockArgument argument = getDestination(use))
          forward(value, argument);
        else
          transfer(use);
      }
    }
  }

private:
  static BlockArgument getDestination(OpOperand &use) {
    Operation *user = use.getOwner();
    auto branch =
        user->hasSuccessors() ? dyn_cast<BranchOpInterface>(user) : nullptr;
    if (!branch)
      return {};
    return branch.getSuccessorBlockArgument(use.getOperandNumber())
        .value_or(nullptr);
  }

  void forward(Value value, BlockArgument argument) {
    if (const Fact *fact = find(value))
      raise(argument, *fact);
  }

  std::function<bool(Value)> isTracked;
  DenseMap<Value, Fact> facts;
  std::queue<Value> worklist;
  /// During a sweep, the blocks that it has come to.
  std::optional<DenseSet<Block *>> swept;
};

/// The fact that a value either has or has not.
struct Mark {
  static bool join(Mark) { return false; }
};

/// Spreads a mark from values to whatever is computed from them.
class MarkSolver : public SparseSolver<Mark> {
public:
  using SparseSolver::SparseSolver;

  bool isMarked(Value value) const { return find(value) != nullptr; }
  void mark(ValueRange values) {
    for (Value value : values)
      raise(value, {});
  }
};

} // namespace mlir::ptx

#endif // PTX_SUPPORT_SPARSESOLVER_H
