//===- Accesses.h - Treat all memory accesses alike -------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_UTILS_ACCESSES_H
#define PTX_DIALECT_SIMT_TRANSFORMS_UTILS_ACCESSES_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Support/ValueBuilder.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::simt {

/// That of the address and the stride of `simt.load_factor`.
constexpr uint32_t kFactorAlignment = 16;

/// Calls `visit` on `op` as the kind of access that it is, if it is one.
template <typename Visitor>
void visitAccess(Operation *op, Visitor visit) {
  TypeSwitch<Operation *>(op)
      .Case<LoadOp, StoreOp, AtomicOp, CompareExchangeOp, AtomicUpdateOp>(
          visit);
}

/// Sends an access to `address` in `space`.
template <typename AccessOp>
void redirect(AccessOp access, Space space, Value address) {
  access.setSpace(space);
  access.getAddressMutable().assign(address);
}

/// An address as a value and the constant, perhaps 0, that is added to it.
std::pair<Value, int64_t> splitConstantOffset(Value address);

/// Replaces an op of one result.
inline void replaceAndErase(Operation *op, Value value) {
  op->getResult(0).replaceAllUsesWith(value);
  op->erase();
}

/// Rewrites `op`, if it concerns `space`, for that space being the `size` bytes
/// of read-only global memory behind the hidden argument `buffer`.
void moveSpaceToBuffer(Operation *op, Space space, HiddenKind buffer,
                       uint64_t size);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_UTILS_ACCESSES_H
