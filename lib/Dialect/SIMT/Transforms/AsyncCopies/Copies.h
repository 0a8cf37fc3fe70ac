//===- Copies.h - What the steps of lowering copies share -------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_ASYNCCOPIES_COPIES_H
#define PTX_DIALECT_SIMT_TRANSFORMS_ASYNCCOPIES_COPIES_H

#include "Utils/CodeBuilder.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::simt {

/// Whether `op` is too quick to hide a load behind, and no copy waits for it.
bool isBookkeeping(Operation *op);

/// Whether `copy` reads either all of its bytes or none.
bool isAllOrNothing(AsyncCopyOp copy);

/// Puts a block on `edge`, and gives its terminator.
Operation *splitEdge(OpBuilder &builder, BlockOperand &edge);

Type getType(const CodeBuilder::Variable &variable);

/// Frees the register of `variable`.
void forget(CodeBuilder &builder, const CodeBuilder::Variable &variable);

/// Takes values to places that they need not dominate.
class KeptValues {
public:
  explicit KeptValues(CodeBuilder &builder) : builder(builder) {}

  /// Notes `value` at the insertion point, unless it has been noted before.
  void keep(Value value);
  /// What each value was when it was last noted.
  IRMapping recall() const;
  void forget() const;

private:
  CodeBuilder &builder;
  /// Constants need none.
  llvm::MapVector<Value, std::optional<CodeBuilder::Variable>> variables;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_ASYNCCOPIES_COPIES_H
