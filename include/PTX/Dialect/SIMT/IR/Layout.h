//===- Layout.h - Where legalisation put things -----------------*- C++ -*-===//
//
// Attributes through which the layout passes speak to the SPIR-V conversion and
// to the ABI.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_DIALECT_SIMT_IR_LAYOUT_H
#define PTX_DIALECT_SIMT_IR_LAYOUT_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"

namespace mlir::simt {

/// On a kernel: the shared memory ahead of the dynamic part, the most dynamic
/// shared memory, a thread's local memory and a block's scratch memory.
constexpr StringLiteral kStaticSharedBytes = "simt.static_shared_bytes";
constexpr StringLiteral kDynamicSharedBytes = "simt.dynamic_shared_bytes";
constexpr StringLiteral kLocalBytes = "simt.local_bytes";
constexpr StringLiteral kScratchBytes = "simt.scratch_bytes";
/// On a global or const variable: its place in the module's data.
constexpr StringLiteral kDataOffset = "simt.data_offset";
/// On a kernel: the `#simt.hidden_kind` of each hidden argument, in order.
constexpr StringLiteral kHiddenArguments = "simt.hidden_arguments";
/// On a `simt.barrier`: an earlier one has already ordered global memory.
constexpr StringLiteral kSharedOnly = "simt.shared_only";
/// On a `simt.load`: it belongs to a copy, so it need only precede its store.
constexpr StringLiteral kAsynchronous = "simt.asynchronous";

/// One of the numbers above, or 0 if `op` does not have it.
uint64_t getLayoutValue(Operation *op, StringRef name);
void setLayoutValue(Operation *op, StringRef name, uint64_t value);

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

#endif // PTX_DIALECT_SIMT_IR_LAYOUT_H
