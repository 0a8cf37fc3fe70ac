//===- Transfer.h - A batch of copies in flight -----------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_ASYNCCOPIES_TRANSFER_H
#define PTX_DIALECT_SIMT_TRANSFORMS_ASYNCCOPIES_TRANSFER_H

#include "Copies.h"

namespace mlir::simt {

/// Emits the loads and the stores of a batch, which has at most 32 copies.
/// Nothing touches the data in between, since that would wait for it.
class Transfer {
public:
  /// The insertion point must be at the start of the function.
  Transfer(CodeBuilder &builder, ArrayRef<AsyncCopyOp> copies);

  /// Loads the data of copy number `index`. They must start in order.
  void start(unsigned index, AsyncCopyOp copy);
  /// Stores the data, if any is pending.
  void complete();

private:
  struct Entry {
    CodeBuilder::Variable data;
    /// The ops that give the destination, operands first, and their result.
    SmallVector<Operation *, 4> addressOps;
    Value address;
    /// Whether it reads all or nothing, and so has a bit in `unread`.
    bool mayBeEmpty = false;
  };

  void store();

  CodeBuilder &builder;
  SmallVector<Entry, 0> entries;
  CodeBuilder::Variable isPending, unread;
  /// What the destinations are computed from.
  KeptValues inputs;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_ASYNCCOPIES_TRANSFER_H
