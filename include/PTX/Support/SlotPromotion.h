//===- SlotPromotion.h - SSA construction -----------------------*- C++ -*-===//

#ifndef PTX_SUPPORT_SLOTPROMOTION_H
#define PTX_SUPPORT_SLOTPROMOTION_H

#include "mlir/IR/Builders.h"

namespace mlir::ptx {

/// Turns mutable slots (registers, local variables) into SSA values.
///
/// Unlike `mem2reg`, which is quadratic, the work for a slot is proportional to
/// its accesses if one block writes it before every read, and otherwise to the
/// blocks in which it is live. A block gets an argument only where the slot is
/// live and different values meet. The CFG may be irreducible and may have
/// unreachable blocks; its branches must implement `BranchOpInterface`.
class SlotPromoter {
public:
  using Slot = unsigned;

  /// Makes the value that a slot has before its first write. It is called at
  /// most once for each type, with the builder at the start of the region.
  using UndefinedFn = function_ref<Value(OpBuilder &, Location, Type)>;

  /// `loc` goes to the block arguments made for the slot.
  Slot addSlot(Type type, Location loc);

  /// The only result of `op`, which may be in a nested region, is the slot's
  /// value. Accesses may be added in any order.
  void addRead(Slot slot, Operation *op);

  /// The owner of `value`, an op directly in the region, writes it to the slot.
  void addWrite(Slot slot, OpOperand &value);

  /// Replaces the reads, and erases them and the writes.
  void promote(Region &region, UndefinedFn makeUndefined);

private:
  class Construction;

  struct Access {
    Slot slot;
    /// Null for a read.
    OpOperand *written;
  };

  SmallVector<std::pair<Type, Location>> slots;
  DenseMap<Operation *, Access> accesses;
};

} // namespace mlir::ptx

#endif // PTX_SUPPORT_SLOTPROMOTION_H
