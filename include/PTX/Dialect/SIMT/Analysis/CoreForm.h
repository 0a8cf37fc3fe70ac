//===- CoreForm.h - What the passes may assume of a module ------*- C++ -*-===//
//
// The upstream dialects allow much that PTX never becomes. See "The core form"
// in docs/internals/core-form.md.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_COREFORM_H
#define PTX_DIALECT_SIMT_ANALYSIS_COREFORM_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/AnalysisManager.h"

namespace mlir::simt {

/// An analysis that says whether a module, or one function, is in the core
/// form. A pass that relies on the form calls `verify` first, and one that
/// keeps it marks the analysis as preserved.
class CoreForm {
public:
  /// `scf.if` and `simt.loop` come last, from `--simt-structurize`.
  enum class ControlFlow : uint8_t { Branches, MayBeStructured };

  CoreForm(Operation *root, AnalysisManager &analyses)
      : root(root), analyses(analyses) {}

  /// Reports what is outside the form.
  LogicalResult verify(ControlFlow controlFlow = ControlFlow::Branches);

private:
  LogicalResult verifyModule(ModuleOp module, ControlFlow controlFlow);

  Operation *root;
  /// A module shares its work with the analyses of its functions.
  AnalysisManager analyses;
  /// The strictest control flow that `root` is known to have.
  std::optional<ControlFlow> verified;
};

} // namespace mlir::simt

MLIR_DECLARE_EXPLICIT_TYPE_ID(mlir::simt::CoreForm)

#endif // PTX_DIALECT_SIMT_ANALYSIS_COREFORM_H
