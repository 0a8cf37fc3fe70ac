//===- SelectKernels.cpp - Copy what some kernels need --------------------===//

#include "SelectKernels.h"

#include "PTX/Conversion/Legalize/Execution/Passes.h"
#include "PTX/Dialect/PTX/IR/ModuleOps.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::ptx;

static bool isKernel(Operation *op) {
  auto function = dyn_cast_if_present<FuncOp>(op);
  return function && function.getKernel() && !function.isExternal();
}

static void reportUnknownKernel(ModuleOp source, StringRef name) {
  constexpr size_t kMaxListed = 8;
  SmallVector<StringRef> known;
  for (auto function : source.getOps<FuncOp>())
    if (isKernel(function))
      known.push_back(function.getName());
  InFlightDiagnostic error = emitError(source.getLoc())
                             << "no kernel is named '" << name
                             << "'; the module has ";
  if (known.empty())
    error << "none";
  llvm::interleaveComma(ArrayRef(known).take_front(kMaxListed), error);
  if (known.size() > kMaxListed)
    error << " and " << known.size() - kMaxListed << " more";
}

OwningOpRef<ModuleOp> ptx::selectKernels(ModuleOp source,
                                         ArrayRef<std::string> names) {
  SymbolTable symbols(source);
  llvm::SetVector<Operation *> kept;
  for (const std::string &name : names) {
    if (!isKernel(symbols.lookup(name))) {
      reportUnknownKernel(source, name);
      return nullptr;
    }
    kept.insert(symbols.lookup(name));
  }
  bool hasDeviceFunctions = false;
  for (Operation &op : *source.getBody()) {
    if (!isa<FuncOp>(op) || (names.empty() && isKernel(&op)))
      kept.insert(&op);
    hasDeviceFunctions |= isa<FuncOp>(op) && !isKernel(&op);
  }
  auto keep = [&](SymbolRefAttr reference) {
    if (Operation *symbol = symbols.lookup(reference.getRootReference()))
      kept.insert(symbol);
  };
  DenseSet<Operation *> addressTaken;
  if (hasDeviceFunctions) {
    source.walk([&](AddressOfOp address) {
      keep(address.getSymbolAttr());
      auto function = symbols.lookup<FuncOp>(address.getSymbolAttr().getAttr());
      if (function && function.getAliasee())
        function = symbols.lookup<FuncOp>(*function.getAliasee());
      if (function)
        addressTaken.insert(function);
    });
    // `kept` grows as it is read.
    size_t next = 0;
    while (next < kept.size())
      kept[next++]->walk(
          [&](Operation *op) { op->getAttrDictionary().walk(keep); });
  }

  OwningOpRef<ModuleOp> copy = ModuleOp::create(source.getLoc());
  (*copy)->setAttrs(source->getAttrDictionary());
  for (Operation &op : *source.getBody()) {
    if (!kept.contains(&op))
      continue;
    Operation *clone = op.clone();
    if (addressTaken.contains(&op))
      clone->setAttr(simt::kAddressTaken, UnitAttr::get(op.getContext()));
    copy->push_back(clone);
  }
  return copy;
}
