//===- CallGraph.h - Who may call whom --------------------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_CALLGRAPH_H
#define PTX_DIALECT_SIMT_ANALYSIS_CALLGRAPH_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::simt {

/// The calls of a module in the core form. Unlike upstream's graph, it knows
/// that an indirect call reaches only the functions whose address is taken, in
/// code or in an initial value, and it lists the calls of each function.
class CallGraph {
public:
  /// Stands for the callee of every indirect call.
  static constexpr Operation *kIndirectCallee = nullptr;

  /// Functions that all reach one another by direct calls.
  struct Component {
    SetVector<Operation *> functions;
    bool isRecursive;
  };

  explicit CallGraph(Operation *module);

  /// The `func.call` or `simt.call_indirect` ops, in the module's order.
  ArrayRef<Operation *> getCallsTo(Operation *callee) const;
  /// The `simt.function_address` ops.
  ArrayRef<Operation *> getAddressOps() const { return addressOps; }
  const SetVector<Operation *> &getAddressTaken() const { return addressTaken; }

  /// `functions`, and all that may call one of them, directly or not.
  SetVector<Operation *> getWithCallers(ArrayRef<Operation *> functions) const;
  /// `functions`, and all that one of them may call, directly or not.
  SetVector<Operation *> getWithCallees(ArrayRef<Operation *> functions) const;
  /// Callees come before their callers.
  SmallVector<Component, 0> getComponents() const;

  void print(raw_ostream &os) const;

private:
  struct Node {
    Operation *function;
    SmallVector<const Node *, 2> directCallees;
    SmallVector<Operation *, 2> calls;
    bool callsIndirectly = false;
  };
  /// Lets `llvm::scc_iterator` follow the direct calls.
  struct Traits;

  /// The first is that of `kIndirectCallee`. It lists every function as a
  /// callee, and so is the root of a search.
  std::vector<Node> nodes;
  DenseMap<Operation *, Node *> nodeOf;
  SmallVector<Operation *> addressOps;
  SetVector<Operation *> addressTaken;
};

} // namespace mlir::simt

MLIR_DECLARE_EXPLICIT_TYPE_ID(mlir::simt::CallGraph)

#endif // PTX_DIALECT_SIMT_ANALYSIS_CALLGRAPH_H
