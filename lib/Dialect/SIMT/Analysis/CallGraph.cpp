//===- CallGraph.cpp - Who may call whom ----------------------------------===//

#include "PTX/Dialect/SIMT/Analysis/CallGraph.h"

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::simt;

CallGraph::CallGraph(ModuleOp module) {
  SymbolTable symbols(module);
  auto takeAddress = [&](FlatSymbolRefAttr name) {
    if (auto function = symbols.lookup<func::FuncOp>(name.getAttr()))
      addressTaken.insert(function);
  };
  module.walk([&](Operation *op) {
    if (auto call = dyn_cast<func::CallOp>(op))
      calls[symbols.lookup(call.getCalleeAttr().getAttr())].push_back(op);
    else if (isa<CallIndirectOp>(op))
      calls[kIndirectCallee].push_back(op);
    else if (auto address = dyn_cast<FunctionAddressOp>(op))
      takeAddress(address.getFunctionAttr());
    else if (isa<memref::GlobalOp>(op))
      op->getAttrDictionary().walk(
          [&](RelocationAttr entry) { takeAddress(entry.getSymbol()); });
  });
}

ArrayRef<Operation *> CallGraph::getCallsTo(Operation *callee) const {
  auto found = calls.find(callee);
  if (found == calls.end())
    return {};
  return found->second;
}

SetVector<Operation *>
CallGraph::getWithCallers(ArrayRef<Operation *> functions) const {
  SetVector<Operation *> reached(functions.begin(), functions.end());
  for (size_t next = 0; next < reached.size(); ++next) {
    Operation *callee = reached[next];
    if (addressTaken.contains(callee))
      reached.insert(kIndirectCallee);
    for (Operation *call : getCallsTo(callee))
      reached.insert(call->getParentOfType<func::FuncOp>());
  }
  return reached;
}
