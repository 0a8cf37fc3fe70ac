//===- Frontier.h - The edges that a thread may be on -----------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_STRUCTURIZE_FRONTIER_H
#define PTX_DIALECT_SIMT_TRANSFORMS_STRUCTURIZE_FRONTIER_H

#include "mlir/IR/Block.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::simt {

/// All the edges to `target` that have been reached so far.
struct Edge {
  Block *target;
  Value condition;
  SmallVector<Value> arguments;
  unsigned count = 1;
};

/// Edges to distinct targets. In each running thread, the condition of exactly
/// one of them is true. A deep nest of branches leaves thousands of edges here,
/// so no operation scans them all.
class Frontier {
public:
  size_t size() const { return edges.size(); }
  auto begin() const { return edges.begin(); }
  auto end() const { return edges.end(); }
  Edge &front() { return edges.front(); }

  Edge *find(Block *target) {
    auto found = positions.find(target);
    return found == positions.end() ? nullptr : &edges[found->second];
  }

  /// Adds `edge`, in place of any other to its target.
  void put(Edge edge) {
    worklist.push_back(edge.target);
    auto [position, isNew] = positions.try_emplace(edge.target, edges.size());
    (isNew ? edges.emplace_back() : edges[position->second]) = std::move(edge);
  }

  Edge take(Block *target) {
    unsigned position = positions.lookup(target);
    positions[edges.back().target] = position;
    positions.erase(target);
    std::swap(edges[position], edges.back());
    return edges.pop_back_val();
  }

  /// The targets of the edges that were put since the last call.
  SmallVector<Block *, 2> takeWorklist() { return std::exchange(worklist, {}); }

private:
  SmallVector<Edge, 2> edges;
  llvm::SmallDenseMap<Block *, unsigned> positions;
  SmallVector<Block *, 2> worklist;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_STRUCTURIZE_FRONTIER_H
