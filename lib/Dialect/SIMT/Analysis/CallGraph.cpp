//===- CallGraph.cpp - Who may call whom ----------------------------------===//

#include "PTX/Dialect/SIMT/Analysis/CallGraph.h"

#include "PTX/Dialect/SIMT/IR/Attributes.h"
#include "PTX/Dialect/SIMT/IR/Variables.h"
#include "PTX/Support/Parallel.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/SCCIterator.h"

using namespace mlir;
using namespace mlir::simt;

MLIR_DEFINE_EXPLICIT_TYPE_ID(mlir::simt::CallGraph)

// NOLINTBEGIN(readability-identifier-naming): llvm::GraphTraits sets the names.
struct simt::CallGraph::Traits {
  using NodeRef = const Node *;
  using ChildIteratorType = const NodeRef *;
  static NodeRef getEntryNode(NodeRef root) { return root; }
  static auto child_begin(NodeRef node) { return node->directCallees.begin(); }
  static auto child_end(NodeRef node) { return node->directCallees.end(); }
};
// NOLINTEND(readability-identifier-naming)

simt::CallGraph::CallGraph(Operation *module) {
  auto root = cast<ModuleOp>(module);
  nodes.push_back({kIndirectCallee, {}, {}});
  for (auto function : root.getOps<func::FuncOp>()) {
    nodes.push_back({function, {}, {}});
    if (kAddressTakenAttr.isOn(function))
      addressTaken.insert(function);
  }
  for (Node &node : nodes)
    nodeOf[node.function] = &node;
  llvm::append_range(nodes.front().directCallees,
                     llvm::make_pointer_range(llvm::drop_begin(nodes)));

  SymbolTable symbols(module);
  auto findFunction = [&](FlatSymbolRefAttr name) {
    return symbols.lookup<func::FuncOp>(name.getAttr());
  };
  for (Operation *op :
       ptx::collectOps<func::CallOp, CallIndirectOp, FunctionAddressOp>(root)) {
    if (auto address = dyn_cast<FunctionAddressOp>(op)) {
      addressOps.push_back(op);
      if (func::FuncOp function = findFunction(address.getFunctionAttr()))
        addressTaken.insert(function);
      continue;
    }
    auto caller = op->getParentOfType<func::FuncOp>();
    assert(caller && "the core form has calls only in functions");
    auto call = dyn_cast<func::CallOp>(op);
    Node *callee =
        call ? nodeOf.at(findFunction(call.getCalleeAttr())) : &nodes.front();
    callee->calls.push_back(op);
    if (call)
      nodeOf.at(caller)->directCallees.push_back(callee);
    else
      nodeOf.at(caller)->callsIndirectly = true;
  }
  for (auto variable : root.getOps<memref::GlobalOp>())
    for (RelocationAttr relocation : getRelocations(variable))
      if (func::FuncOp function = findFunction(relocation.getSymbol()))
        addressTaken.insert(function);
}

ArrayRef<Operation *> simt::CallGraph::getCallsTo(Operation *callee) const {
  return nodeOf.at(callee)->calls;
}

SetVector<Operation *>
simt::CallGraph::getWithCallers(ArrayRef<Operation *> functions) const {
  SetVector<Operation *> reached(llvm::from_range, functions);
  for (size_t next = 0; next < reached.size(); ++next) {
    Operation *callee = reached[next];
    if (addressTaken.contains(callee))
      reached.insert(kIndirectCallee);
    for (Operation *call : getCallsTo(callee))
      reached.insert(call->getParentOfType<func::FuncOp>());
  }
  return reached;
}

SetVector<Operation *>
simt::CallGraph::getWithCallees(ArrayRef<Operation *> functions) const {
  SetVector<Operation *> reached(llvm::from_range, functions);
  bool hasIndirectCallees = false;
  for (size_t next = 0; next < reached.size(); ++next) {
    const Node *caller = nodeOf.at(reached[next]);
    for (const Node *callee : caller->directCallees)
      reached.insert(callee->function);
    if (caller->callsIndirectly && !std::exchange(hasIndirectCallees, true))
      reached.insert_range(addressTaken);
  }
  return reached;
}

SmallVector<simt::CallGraph::Component, 0>
simt::CallGraph::getComponents() const {
  SmallVector<Component, 0> components;
  for (auto members =
           llvm::scc_iterator<const Node *, Traits>::begin(&nodes.front());
       !members.isAtEnd(); ++members) {
    Component &component = components.emplace_back();
    component.isRecursive = members.hasCycle();
    for (const Node *member : *members)
      component.functions.insert(member->function);
  }
  components.pop_back(); // The root.
  return components;
}

void simt::CallGraph::print(raw_ostream &os) const {
  for (const Component &component : getComponents()) {
    for (Operation *function : component.functions) {
      os << '@' << SymbolTable::getSymbolName(function).getValue();
      if (component.isRecursive)
        os << " (recursive)";
      if (addressTaken.contains(function))
        os << " (address taken)";
      os << " reaches:";
      SetVector<Operation *> reached = getWithCallees(function);
      for (Operation *callee : llvm::drop_begin(reached))
        os << " @" << SymbolTable::getSymbolName(callee).getValue();
      os << '\n';
    }
  }
}
