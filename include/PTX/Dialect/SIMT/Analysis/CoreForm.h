//===- CoreForm.h - What the passes may assume of a module ------*- C++ -*-===//
//
// The upstream dialects allow much that PTX never becomes. See "The core form"
// in docs/internals/core-form.md.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_COREFORM_H
#define PTX_DIALECT_SIMT_ANALYSIS_COREFORM_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Pass/AnalysisManager.h"

namespace mlir::simt {

/// An initial value is held whole, so a short file could exhaust memory.
constexpr uint64_t kMaxInitializedBytes = uint64_t{1} << 28;
/// CUDA's limit on the local memory of a thread.
constexpr uint64_t kMaxLocalBytes = uint64_t{512} * 1024;
/// The most elements of a vector or a slot.
constexpr int64_t kMaxVectorElements = 1024;

/// Whether a `memref.alloca` of `type` is a slot: one value or an array of
/// them, which has no address and is reached by `memref.load` and `store`.
/// For SPIR-V, an index is a constant or an `arith.index_castui`.
bool isSlot(MemRefType type);

/// An analysis that checks a module, or one function, once for a whole
/// pipeline: every pass keeps the form. A pass that relies on it starts with
///
///     if (failed(getAnalysis<CoreForm>().verify()))
///       return signalPassFailure();
class CoreForm {
public:
  /// `scf.if` and `simt.loop` come last, from `--simt-structurize`.
  enum class ControlFlow : uint8_t { Branches, MayBeStructured };

  explicit CoreForm(Operation *root) : root(root) {}

  /// Reports what is outside the form.
  LogicalResult verify(ControlFlow controlFlow = ControlFlow::Branches);

  static bool isInvalidated(const AnalysisManager::PreservedAnalyses &) {
    return false;
  }

private:
  Operation *root;
  bool isVerified = false;
};

} // namespace mlir::simt

MLIR_DECLARE_EXPLICIT_TYPE_ID(mlir::simt::CoreForm)

#endif // PTX_DIALECT_SIMT_ANALYSIS_COREFORM_H
