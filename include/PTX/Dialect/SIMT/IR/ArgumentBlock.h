//===- ArgumentBlock.h - What a host passes to a kernel ---------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_IR_ARGUMENTBLOCK_H
#define PTX_DIALECT_SIMT_IR_ARGUMENTBLOCK_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"

namespace mlir::simt {

/// What the host passes to a kernel directly.
struct ArgumentBlock {
  struct Hidden {
    HiddenKind kind;
    uint32_t offset;
  };

  /// The block for `kernel` with the hidden arguments `kinds`.
  ArgumentBlock(KernelAttr kernel, ArrayRef<HiddenKind> kinds);
  /// The block that `simt-assign-arguments` chose for `kernel`.
  static ArgumentBlock get(Operation *kernel);

  /// Empty if the parameters are in a buffer.
  SmallVector<ParameterAttr> parameters;
  SmallVector<Hidden> hidden;
  uint32_t size = 0;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_IR_ARGUMENTBLOCK_H
