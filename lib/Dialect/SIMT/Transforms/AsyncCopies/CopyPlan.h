//===- CopyPlan.h - Where copies load and store -----------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_ASYNCCOPIES_COPYPLAN_H
#define PTX_DIALECT_SIMT_TRANSFORMS_ASYNCCOPIES_COPYPLAN_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::simt {

/// Each copy becomes a load, at its own place, and a store. This says where the
/// stores go.
struct CopyPlan {
  /// Copies that start one after the other, and complete together.
  struct Batch {
    /// Each copy of a batch has one bit in a 32-bit mask.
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

/// Replaces the copies of `plan` by loads and stores.
void carryOut(func::FuncOp function, CopyPlan plan);

/// Plans to store each copy as late as it may. Every block must be reachable.
CopyPlan scheduleCopies(func::FuncOp function, unsigned maxBytes);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_ASYNCCOPIES_COPYPLAN_H
