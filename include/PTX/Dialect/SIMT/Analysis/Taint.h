//===- Taint.h - What is computed from some values --------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_TAINT_H
#define PTX_DIALECT_SIMT_ANALYSIS_TAINT_H

#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::simt {

/// Spreads a mark from values to whatever is computed from them.
class Taint {
public:
  /// The mark does not spread through a use for which `absorbs` holds.
  explicit Taint(bool (*absorbs)(OpOperand &) = nullptr) : absorbs(absorbs) {}

  void mark(ValueRange values) {
    for (Value value : values)
      if (marked.insert(value).second)
        pending.push_back(value);
  }

  DenseSet<Value> takeMarked() { return std::move(marked); }

  /// Calls `visit` for each marked use that is not merely handed to a block.
  /// It may mark more values.
  void spread(function_ref<void(Operation *)> visit) {
    while (!pending.empty())
      for (OpOperand &use : pending.pop_back_val().getUses())
        if (!absorbs || !absorbs(use))
          follow(use, visit);
  }

private:
  void follow(OpOperand &use, function_ref<void(Operation *)> visit) {
    Operation *user = use.getOwner();
    if (auto branch = dyn_cast<BranchOpInterface>(user))
      if (auto argument =
              branch.getSuccessorBlockArgument(use.getOperandNumber()))
        return mark(*argument);
    mark(user->getResults());
    visit(user);
  }

  bool (*absorbs)(OpOperand &);
  DenseSet<Value> marked;
  SmallVector<Value> pending;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_ANALYSIS_TAINT_H
