//===- Dominators.h - A dominator tree in arrays ----------------*- C++ -*-===//
//
// MLIR's blocks have no numbers, so its dominator tree looks each one up in a
// hash table at every step. That is three times as slow once a function has
// outgrown the processor's cache: see bench/upstream.cpp.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_SUPPORT_DOMINATORS_H
#define PTX_SUPPORT_DOMINATORS_H

#include "mlir/IR/Region.h"

namespace mlir::ptx {

/// The dominators among the blocks that the entry of a region reaches. Only
/// those blocks may be asked about.
class Dominators {
public:
  /// `region` must not be empty.
  explicit Dominators(Region &region);

  /// The blocks in the post-order of a search of the CFG.
  ArrayRef<Block *> getPostOrder() const { return postOrder; }
  /// The blocks in the pre-order of the tree.
  SmallVector<Block *> getTreeOrder() const;

  /// Null for the entry.
  Block *getImmediateDominator(Block *block) const;
  /// A block dominates itself.
  bool dominates(Block *dominator, Block *block) const;

private:
  struct Node {
    Block *block;
    /// The parent in the search, and later in the tree.
    unsigned parent;
    /// The place in `getTreeOrder`, and the size of the subtree.
    unsigned place = 0, size = 1;
  };
  /// The numbers of a target and of its source.
  using Edge = std::pair<unsigned, unsigned>;

  SmallVector<Edge, 0> search(Block *entry);
  SmallVector<unsigned, 0> findSemidominators(ArrayRef<Edge> edges) const;

  /// Numbered in the pre-order of the search.
  SmallVector<Node, 0> nodes;
  DenseMap<Block *, unsigned> numbers;
  SmallVector<Block *, 0> postOrder;
};

} // namespace mlir::ptx

#endif // PTX_SUPPORT_DOMINATORS_H
