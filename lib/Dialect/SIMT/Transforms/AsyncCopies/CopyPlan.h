//===- CopyPlan.h - Where copies load and store -----------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_ASYNCCOPIES_COPYPLAN_H
#define PTX_DIALECT_SIMT_TRANSFORMS_ASYNCCOPIES_COPYPLAN_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::simt {

/// Each copy loads where it stands. This says where it stores.
struct CopyPlan {
  /// Copies that start one after the other, and complete together.
  struct Batch {
    /// A batch has a word of flags.
    static constexpr size_t kMaxCopies = 32;

    bool hasRoomFor(AsyncCopyOp copy, unsigned maxBytes) const {
      return copies.size() < kMaxCopies && bytes + copy.getBytes() <= maxBytes;
    }
    void add(AsyncCopyOp copy) {
      copies.push_back(copy);
      bytes += copy.getBytes();
    }

    SmallVector<AsyncCopyOp, 4> copies;
    unsigned bytes = 0;
  };

  SmallVector<Batch, 0> batches;
  /// The numbers of the batches to complete, if they are pending.
  llvm::MapVector<Operation *, SmallVector<unsigned>> beforeOps;
  llvm::MapVector<BlockOperand *, SmallVector<unsigned>> onEdges;
};

/// Moves the copies that end a block ahead of its work, where nothing can write
/// their sources in between, and plans their stores for where they stood.
CopyPlan hoistCopies(func::FuncOp function, unsigned maxBytes);

/// Plans to store each copy as late as it may. Every block must be reachable.
CopyPlan scheduleCopies(func::FuncOp function, unsigned maxBytes);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_ASYNCCOPIES_COPYPLAN_H
