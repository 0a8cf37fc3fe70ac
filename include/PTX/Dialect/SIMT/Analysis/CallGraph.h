//===- CallGraph.h - Who may call whom --------------------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_CALLGRAPH_H
#define PTX_DIALECT_SIMT_ANALYSIS_CALLGRAPH_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::simt {

/// The calls of a module in the core form. An indirect call may reach any
/// function whose address is taken.
class CallGraph {
public:
  explicit CallGraph(ModuleOp module);

  /// Stands for the callee of every indirect call.
  static constexpr Operation *kIndirectCallee = nullptr;

  /// `functions`, and all that may call one of them, directly or not.
  SetVector<Operation *> getWithCallers(ArrayRef<Operation *> functions) const;

  ArrayRef<Operation *> getCallsTo(Operation *callee) const;
  ArrayRef<Operation *> getAddressTaken() const {
    return addressTaken.getArrayRef();
  }

private:
  DenseMap<Operation *, SmallVector<Operation *>> calls;
  SetVector<Operation *> addressTaken;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_ANALYSIS_CALLGRAPH_H
