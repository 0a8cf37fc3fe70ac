//===- Dominators.cpp - A dominator tree in arrays ------------------------===//
//
// The Semi-NCA algorithm of Georgiadis, Tarjan and Werneck, which LLVM uses
// too.
//
//===----------------------------------------------------------------------===//

#include "PTX/Support/Dominators.h"

using namespace mlir;
using namespace mlir::ptx;

/// Numbers the blocks, and returns the edges between them.
SmallVector<Dominators::Edge, 0> Dominators::search(Block *entry) {
  SmallVector<Edge, 0> edges;
  SmallVector<std::pair<unsigned, SuccessorRange>> path;
  auto reach = [&](Block *block, unsigned source) {
    auto [number, isNew] = numbers.try_emplace(block, nodes.size());
    edges.emplace_back(number->second, source);
    if (!isNew)
      return;
    nodes.push_back({block, source});
    path.emplace_back(number->second, block->getSuccessors());
  };
  reach(entry, 0);
  while (!path.empty()) {
    auto &[number, unvisited] = path.back();
    if (unvisited.empty()) {
      postOrder.push_back(nodes[number].block);
      path.pop_back();
      continue;
    }
    Block *next = unvisited.front();
    unvisited = unvisited.drop_front();
    reach(next, number);
  }
  return edges;
}

/// `edges` must come with the highest targets first.
SmallVector<unsigned, 0>
Dominators::findSemidominators(ArrayRef<Edge> edges) const {
  auto semi = llvm::to_vector<0>(llvm::seq<unsigned>(nodes.size()));
  // The least semidominator on the path from a node up to its `ancestor`,
  // excluding the ancestor.
  SmallVector<unsigned, 0> least = semi, path;
  auto ancestor = llvm::map_to_vector<0>(nodes, std::mem_fn(&Node::parent));
  for (auto [target, source] : edges) {
    if (source > target) {
      for (unsigned node = source; ancestor[node] > target;
           node = ancestor[node])
        path.push_back(node);
      while (!path.empty()) {
        unsigned node = path.pop_back_val();
        least[node] = std::min(least[node], least[ancestor[node]]);
        ancestor[node] = ancestor[ancestor[node]];
      }
    }
    least[target] = semi[target] =
        std::min(semi[target], source > target ? least[source] : source);
  }
  return semi;
}

Dominators::Dominators(Region &region) {
  SmallVector<Edge, 0> edges = search(&region.front());
  llvm::sort(edges, std::greater());
  SmallVector<unsigned, 0> semi = findSemidominators(edges);
  for (auto [node, limit] : llvm::zip_equal(nodes, semi))
    while (node.parent > limit)
      node.parent = nodes[node.parent].parent;

  // A subtree ends where that of its next sibling starts.
  for (Node &node : llvm::reverse(llvm::drop_begin(nodes))) {
    node.place = nodes[node.parent].size - 1;
    nodes[node.parent].size += node.size;
  }
  for (Node &node : llvm::drop_begin(nodes)) {
    const Node &parent = nodes[node.parent];
    node.place = parent.place + parent.size - node.place - node.size;
  }
}

SmallVector<Block *> Dominators::getTreeOrder() const {
  SmallVector<Block *> order(nodes.size());
  for (const Node &node : nodes)
    order[node.place] = node.block;
  return order;
}

Block *Dominators::getImmediateDominator(Block *block) const {
  unsigned number = numbers.at(block);
  return number == 0 ? nullptr : nodes[nodes[number].parent].block;
}

bool Dominators::dominates(Block *dominator, Block *block) const {
  const Node &top = nodes[numbers.at(dominator)];
  unsigned place = nodes[numbers.at(block)].place;
  return top.place <= place && place < top.place + top.size;
}
