//===- Reconvergence.cpp - Where threads that diverge come together -------===//

#include "PTX/Dialect/SIMT/Analysis/Reconvergence.h"

#include "PTX/Support/SparseSolver.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/PostOrderIterator.h"

#include <map>
#include <queue>

using namespace mlir;
using namespace mlir::simt;

MLIR_DEFINE_EXPLICIT_TYPE_ID(mlir::simt::LoopNest)

//===----------------------------------------------------------------------===//
// LoopNest
//===----------------------------------------------------------------------===//

LoopNest::LoopNest(Operation *function) : body(function->getRegion(0)) {
  if (body.empty())
    return;
  llvm::append_range(order, llvm::ReversePostOrderTraversal<Region *>(&body));
  if (body.hasOneBlock())
    return;
  loops.emplace(dominance.getDomTree(&body));
  DenseSet<Block *> earlier;
  for (Block *block : order) {
    earlier.insert(block);
    for (Block *next : block->getSuccessors())
      if (earlier.contains(next) && !dominance.dominates(next, block))
        reducible = false;
  }
}

SmallVector<CFGLoop *, 4> LoopNest::getLoops() const {
  if (!loops)
    return {};
  return loops->getLoopsInPreorder();
}

//===----------------------------------------------------------------------===//
// ReconvergenceGraph
//===----------------------------------------------------------------------===//

/// The steps that each block and edge may cost. An edge that leaves loops takes
/// one for each.
constexpr size_t kStepsPerPart = 256;

ReconvergenceGraph::ReconvergenceGraph(const LoopNest &loops,
                                       function_ref<bool(Block *)> matters)
    : loops(loops) {
  if (!loops.isReducible() || loops.getBody().empty())
    return;
  addNodes();
  size_t numParts = nodes.size();
  for (Block *block : loops.getReversePostOrder()) {
    numParts += block->getNumSuccessors();
    for (Block *next : block->getSuccessors())
      if (!matters || matters(next))
        addEdge(block, next);
  }
  // A return, and a loop that never ends, lead to the function's exit.
  unsigned exit = nodesOfLoop[nullptr].exit;
  for (auto [number, node] : llvm::enumerate(nodes))
    if (node.kind <= Kind::Loop && node.successors.empty())
      addEdge(number, exit, node.block);
  budget = kStepsPerPart * numParts;
  if (!findFrontiers())
    budget = 0;
}

void ReconvergenceGraph::addNodes() {
  auto add = [&](Kind kind, Block *block) -> unsigned {
    nodes.push_back({kind, block});
    return nodes.size() - 1;
  };
  for (Block *block : loops.getReversePostOrder()) {
    const CFGLoop *loop = loops.getLoopFor(block);
    unsigned parent = kNone;
    if (loop && loop->getHeader() == block)
      parent = nodesOfLoop[loop].whole = add(Kind::Loop, block);
    nodeOfBlock[block] = add(Kind::Block, block);
    nodes.back().parent = parent;
  }
  for (const CFGLoop *loop : loops.getLoops()) {
    LoopNodes &own = nodesOfLoop[loop];
    own.nextIteration = add(Kind::NextIteration, loop->getHeader());
    own.exit = add(Kind::Exit, loop->getHeader());
  }
  nodesOfLoop[nullptr].exit = add(Kind::Exit, nullptr);
}

void ReconvergenceGraph::addEdge(unsigned from, unsigned to,
                                 Block *destination) {
  nodes[from].successors.push_back({to, destination});
  nodes[to].predecessors.push_back(from);
}

void ReconvergenceGraph::addEdge(Block *from, Block *to) {
  unsigned source = nodeOfBlock.at(from);
  const CFGLoop *loop = loops.getLoopFor(from);
  for (; loop && !loop->contains(to); loop = loop->getParentLoop()) {
    addEdge(source, nodesOfLoop.at(loop).exit, to);
    source = nodesOfLoop.at(loop).whole;
  }
  const CFGLoop *entered = loops.getLoopFor(to);
  if (entered != loop)
    addEdge(source, nodesOfLoop.at(entered).whole, to);
  else if (loop && loop->getHeader() == to)
    addEdge(source, nodesOfLoop.at(loop).nextIteration, to);
  else
    addEdge(source, nodeOfBlock.at(to), to);
}

/// Climbs the dominator tree from all predecessors of a node at once, the
/// latest first. They meet in its immediate dominator, and it is in the
/// frontier of each node on the way. Returns false if that exceeds the budget.
bool ReconvergenceGraph::findFrontiers() {
  size_t steps = 0;
  SmallVector<unsigned, 0> lastClimber(nodes.size(), kNone);
  for (auto [number, node] : llvm::enumerate(nodes)) {
    std::priority_queue<unsigned, SmallVector<unsigned>> climbers;
    auto climbTo = [&, number = number](unsigned above) {
      if (above != kNone && std::exchange(lastClimber[above], number) != number)
        climbers.push(above);
    };
    llvm::for_each(node.predecessors, climbTo);
    // A path that has come to a sink must be seen to, whatever dominates that.
    if (node.kind > Kind::Loop)
      climbTo(node.block ? nodeOfBlock.at(node.block) : 0);
    while (climbers.size() > 1) {
      Node &passed = nodes[climbers.top()];
      climbers.pop();
      passed.frontier.push_back(number);
      climbTo(passed.parent);
      if (++steps > budget)
        return false;
    }
    if (!climbers.empty())
      node.parent = climbers.top();
  }
  return true;
}

DenseSet<Block *>
ReconvergenceGraph::findDominated(const DenseSet<unsigned> &roots) const {
  DenseSet<Block *> blocks;
  BitVector isDominated(nodes.size());
  for (auto [number, node] : llvm::enumerate(nodes)) {
    isDominated[number] = roots.contains(number) ||
                          (node.parent != kNone && isDominated[node.parent]);
    if (isDominated[number] && node.kind == Kind::Block)
      blocks.insert(node.block);
  }
  return blocks;
}

DenseSet<Block *>
ReconvergenceGraph::findBlocksBehind(ArrayRef<BlockOperand *> edges) const {
  if (budget == 0)
    return {};
  DenseSet<unsigned> roots;
  for (BlockOperand *edge : edges)
    for (Edge out :
         nodes[nodeOfBlock.at(edge->getOwner()->getBlock())].successors)
      if (out.destination == edge->get() &&
          nodes[out.node].predecessors.size() == 1)
        roots.insert(out.node);
  return findDominated(roots);
}

//===----------------------------------------------------------------------===//
// Divergence
//===----------------------------------------------------------------------===//

/// Reports the arguments of `block` for which the edges from the blocks that
/// `isSource` picks do not all pass one value.
static void findChosenArguments(Block *block,
                                function_ref<bool(Block *)> isSource,
                                function_ref<void(Value)> differs) {
  if (block->args_empty())
    return;
  SmallVector<Value> firstSeen(block->getNumArguments());
  for (BlockOperand &edge : block->getUses()) {
    if (!isSource(edge.getOwner()->getBlock()))
      continue;
    for (auto [argument, first] :
         llvm::zip_equal(block->getArguments(), firstSeen)) {
      Value passed = ptx::getPassedValue(edge, argument);
      if (!passed || (first && first != passed))
        differs(argument);
      first = passed;
    }
  }
}

/// Reports the values of `loop` that are used outside it, and the arguments
/// that receive one as a thread leaves.
static void findEscapingValues(const CFGLoop &loop,
                               function_ref<void(Value)> differs) {
  Region *body = loop.getHeader()->getParent();
  auto visit = [&](Value value) {
    for (OpOperand &use : value.getUses()) {
      if (!loop.contains(
              body->findAncestorBlockInRegion(*use.getOwner()->getBlock())))
        return differs(value);
      if (auto branch = dyn_cast<BranchOpInterface>(use.getOwner()))
        if (std::optional<BlockArgument> argument =
                branch.getSuccessorBlockArgument(use.getOperandNumber());
            argument && !loop.contains(argument->getOwner()))
          differs(*argument);
    }
  };
  for (Block *block : loop.blocks()) {
    llvm::for_each(block->getArguments(), visit);
    for (Operation &op : *block)
      llvm::for_each(op.getResults(), visit);
  }
}

void Divergence::noteJoin(unsigned node, function_ref<void(Value)> differs) {
  const Graph::Node &join = graph.nodes[node];
  if (!differs || join.kind == Graph::Kind::Exit || !joins.insert(node).second)
    return;
  const CFGLoop *loop = graph.loops.getLoopFor(join.block);
  auto isSource = [&](Block *from) {
    return join.kind == Graph::Kind::Block ||
           loop->contains(from) == (join.kind == Graph::Kind::NextIteration);
  };
  findChosenArguments(join.block, isSource, differs);
}

/// Each path is known by the edge that it began with, until it joins another. A
/// step passes over all that a node dominates, since no other path enters that.
bool Divergence::followPaths(unsigned node, function_ref<void(Value)> differs) {
  ArrayRef<Graph::Edge> edges = graph.nodes[node].successors;
  size_t numCounted =
      llvm::count_if(edges, [&](Graph::Edge edge) { return isCounted(edge); });
  auto othersCount = [&](size_t path) {
    return numCounted > (path < edges.size() && isCounted(edges[path]) ? 1 : 0);
  };

  std::map<unsigned, size_t> pathAt;
  size_t numPaths = edges.size();
  auto arrive = [&](unsigned next, size_t path) {
    auto [entry, isFirst] = pathAt.try_emplace(next, path);
    if (isFirst || entry->second == path)
      return;
    entry->second = numPaths++;
    noteJoin(next, differs);
  };
  for (auto [path, edge] : llvm::enumerate(edges))
    arrive(edge.node, path);

  while (pathAt.size() > 1) {
    auto [next, path] = *pathAt.begin();
    const Graph::Node &earliest = graph.nodes[next];
    if (earliest.kind == Graph::Kind::NextIteration)
      return true;
    if (earliest.frontier.size() >= budget) {
      giveUp(differs);
      return false;
    }
    budget -= earliest.frontier.size() + 1;
    pathAt.erase(pathAt.begin());
    if (othersCount(path))
      partial.insert(next);
    for (unsigned beyond : earliest.frontier)
      arrive(beyond, path);
  }
  return false;
}

void Divergence::giveUp(function_ref<void(Value)> differs) {
  isUnknown = true;
  if (!differs)
    return;
  ArrayRef<Block *> blocks =
      within ? within->getBlocks()
             : graph.loops.getReversePostOrder().drop_front();
  for (Block *block : blocks) {
    llvm::for_each(block->getArguments(), differs);
    for (Operation &op : *block)
      if (op.isUsedOutsideOfBlock(block))
        llvm::for_each(op.getResults(), differs);
  }
}

void Divergence::addBranch(Block *block, function_ref<void(Value)> differs) {
  if (isUnknown || !branches.insert(block).second)
    return;
  if (graph.budget == 0)
    return giveUp(differs);
  auto start = graph.nodeOfBlock.find(block);
  if (start == graph.nodeOfBlock.end())
    return;

  // A loop that threads leave apart is a divergent branch of the one around it.
  unsigned node = start->second;
  for (const CFGLoop *loop = graph.loops.getLoopFor(block);
       followPaths(node, differs) && divergentLoops.insert(loop).second &&
       loop != within;
       loop = loop->getParentLoop()) {
    node = graph.nodesOfLoop.at(loop).whole;
    if (llvm::any_of(graph.nodes[node].successors,
                     [&](Graph::Edge edge) { return isCounted(edge); }))
      partial.insert(graph.nodeOfBlock.at(loop->getHeader()));
    if (differs)
      findEscapingValues(*loop, differs);
  }
}

DenseSet<Block *> Divergence::findPartialBlocks() const {
  if (isUnknown)
    return {llvm::from_range, graph.loops.getReversePostOrder().drop_front()};
  return graph.findDominated(partial);
}
