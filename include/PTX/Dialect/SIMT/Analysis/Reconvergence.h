//===- Reconvergence.h - Where threads come together again ------*- C++ -*-===//
//
// Threads that take different sides of a branch reconverge at the first block
// that all their paths share, within the same iteration of the loop around
// them. Those that leave a loop in different iterations reconverge behind it.
// That is how structured control flow runs, and so how every target does.
//
//     entry: cond_br %varies, ^a, ^b
//     ^a:    br ^join(%x)              // partial
//     ^b:    br ^join(%y)              // partial
//     ^join(%z):                       // reconverged, but %z differs
//
//===----------------------------------------------------------------------===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_RECONVERGENCE_H
#define PTX_DIALECT_SIMT_ANALYSIS_RECONVERGENCE_H

#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/IR/Dominance.h"

namespace mlir::simt {

/// The natural loops of a function. An analysis.
class LoopNest {
public:
  explicit LoopNest(Operation *function);

  Region &getBody() const { return body; }
  /// The reachable blocks. Only back edges lead to an earlier one.
  ArrayRef<Block *> getReversePostOrder() const { return order; }
  /// Whether every cycle has one entry, and so is a natural loop.
  bool isReducible() const { return reducible; }
  const DominanceInfo &getDominance() const { return dominance; }

  /// The innermost loop that holds `block`, or null.
  const CFGLoop *getLoopFor(Block *block) const {
    return loops ? loops->getLoopFor(block) : nullptr;
  }
  /// Outer loops come first.
  SmallVector<CFGLoop *, 4> getLoops() const;

private:
  Region &body;
  DominanceInfo dominance;
  /// MLIR has no dominator tree for a single block.
  std::optional<CFGLoopInfo> loops;
  SmallVector<Block *, 0> order;
  bool reducible = true;
};

/// The control flow of a function as one acyclic graph for each loop's body,
/// and one for what is outside all loops. In such a graph an inner loop is a
/// single node, and every path ends in one of two sinks: the next iteration, or
/// the loop's exit.
class ReconvergenceGraph {
public:
  /// Leaves out the edges to blocks for which `matters` does not hold. It must
  /// hold for the predecessors of a block for which it does.
  ReconvergenceGraph(const LoopNest &loops,
                     function_ref<bool(Block *)> matters = nullptr);

  /// The blocks that a thread reaches only by one of `edges`, taken in the same
  /// iteration of the loop around that edge.
  DenseSet<Block *> findBlocksBehind(ArrayRef<BlockOperand *> edges) const;

private:
  friend class Divergence;
  static constexpr unsigned kNone = ~0U;

  enum class Kind : uint8_t { Block, Loop, NextIteration, Exit };
  struct Edge {
    unsigned node;
    /// Where a thread really goes on.
    Block *destination;
  };
  struct Node {
    Kind kind;
    /// For the other kinds, the loop's header; null outside all loops.
    Block *block;
    /// The immediate dominator. That of a header is the node of its loop.
    unsigned parent = kNone;
    SmallVector<Edge, 2> successors = {};
    SmallVector<unsigned, 2> predecessors = {};
    /// The dominance frontier.
    SmallVector<unsigned, 2> frontier = {};
  };
  struct LoopNodes {
    unsigned whole = kNone, nextIteration = kNone, exit = kNone;
  };

  void addNodes();
  void addEdge(unsigned from, unsigned to, Block *destination);
  void addEdge(Block *from, Block *to);
  bool findFrontiers();
  /// The blocks of the nodes that one of `roots` dominates.
  DenseSet<Block *> findDominated(const DenseSet<unsigned> &roots) const;

  const LoopNest &loops;
  /// Edges lead to higher numbers.
  std::vector<Node> nodes;
  DenseMap<Block *, unsigned> nodeOfBlock;
  DenseMap<const CFGLoop *, LoopNodes> nodesOfLoop;
  /// The steps that a search may take, which keeps it linear. Zero if the graph
  /// is not to be trusted: it was irreducible, or took too many.
  size_t budget = 0;
};

/// What follows from some branches sending threads different ways. Threads are
/// together if they are at one op in the same iteration of each loop around it.
/// Where the graph or a search is too large, everything counts as apart.
class Divergence {
public:
  /// Nothing outside the loop `within` is looked at, if it is given. Threads
  /// that wait at the start of a block count only if `counts` holds for it.
  explicit Divergence(const ReconvergenceGraph &graph,
                      const CFGLoop *within = nullptr,
                      std::function<bool(Block *)> counts = nullptr)
      : graph(graph), within(within), counts(std::move(counts)),
        budget(graph.budget) {}

  /// Notes that threads may diverge at the end of `block`. `differs` is called
  /// for each value that may then differ between threads which are together
  /// again, although its operands do not: a block argument that tells which
  /// path a thread took, or a value from the iteration in which it left a loop.
  void addBranch(Block *block, function_ref<void(Value)> differs = nullptr);

  /// Whether threads may leave `loop` in different iterations.
  bool hasDivergentExit(const CFGLoop *loop) const {
    return isUnknown || divergentLoops.contains(loop);
  }
  /// The blocks that some threads may run while others that count are
  /// elsewhere.
  DenseSet<Block *> findPartialBlocks() const;

private:
  using Graph = ReconvergenceGraph;

  /// Follows the paths from `node` until they reconverge. Returns whether some
  /// leave the loop around it first, while others go on to its next iteration.
  bool followPaths(unsigned node, function_ref<void(Value)> differs);
  void noteJoin(unsigned node, function_ref<void(Value)> differs);
  void giveUp(function_ref<void(Value)> differs);
  bool isCounted(Graph::Edge edge) const {
    return !counts || counts(edge.destination);
  }

  const Graph &graph;
  const CFGLoop *within;
  std::function<bool(Block *)> counts;
  size_t budget;
  bool isUnknown = false;
  DenseSet<Block *> branches;
  DenseSet<const CFGLoop *> divergentLoops;
  DenseSet<unsigned> joins;
  /// These nodes, and all that they dominate, are partial.
  DenseSet<unsigned> partial;
};

} // namespace mlir::simt

MLIR_DECLARE_EXPLICIT_TYPE_ID(mlir::simt::LoopNest)

#endif // PTX_DIALECT_SIMT_ANALYSIS_RECONVERGENCE_H
