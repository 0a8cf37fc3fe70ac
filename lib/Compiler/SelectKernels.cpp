//===- SelectKernels.cpp - Copy what some kernels need --------------------===//

#include "SelectKernels.h"

#include "PTX/Dialect/PTX/IR/ControlOps.h"
#include "PTX/Dialect/PTX/IR/ModuleOps.h"
#include "PTX/Dialect/SIMT/IR/Attributes.h"
#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Support/Parallel.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::ptx;

/// In either dialect: passes of the caller's choice may start from any stage.
static bool isKernel(Operation *op) {
  if (isa_and_present<func::FuncOp>(op))
    return simt::getKernelAttr(op) != nullptr;
  auto function = dyn_cast_if_present<FuncOp>(op);
  return function && function.getKernel() && !function.isExternal();
}

static void reportUnknownKernel(ModuleOp source, StringRef name) {
  constexpr size_t kMaxListed = 8;
  SmallVector<StringRef> known;
  for (auto function : source.getOps<FunctionOpInterface>())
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

namespace {
struct Selection {
  llvm::SetVector<Operation *> kept;
  DenseSet<Operation *> addressTaken;
};
} // namespace

static FailureOr<Selection> findSelection(ModuleOp source,
                                          ArrayRef<std::string> names) {
  SymbolTable symbols(source);
  Selection selection;
  llvm::SetVector<Operation *> &kept = selection.kept;
  for (const std::string &name : names) {
    if (!isKernel(symbols.lookup(name))) {
      reportUnknownKernel(source, name);
      return failure();
    }
    kept.insert(symbols.lookup(name));
  }
  bool hasDeviceFunctions = false;
  for (Operation &op : *source.getBody()) {
    if (!isa<FuncOp>(op) || (names.empty() && isKernel(&op)))
      kept.insert(&op);
    hasDeviceFunctions |= isa<FuncOp>(op) && !isKernel(&op);
  }
  if (!hasDeviceFunctions)
    return selection;

  auto keep = [&](SymbolRefAttr reference) {
    if (Operation *symbol = symbols.lookup(reference.getRootReference()))
      kept.insert(symbol);
  };
  DenseMap<Operation *, SmallVector<Operation *>> calls;
  for (Operation *op :
       collectOps<AddressOfOp, CallOp, CallIndirectOp>(source)) {
    auto address = dyn_cast<AddressOfOp>(op);
    if (!address) {
      calls[source.getBody()->findAncestorOpInBlock(*op)].push_back(op);
      continue;
    }
    keep(address.getSymbolAttr());
    auto function = symbols.lookup<FuncOp>(address.getSymbolAttr().getAttr());
    if (function && function.getAliasee())
      function = symbols.lookup<FuncOp>(*function.getAliasee());
    if (function)
      selection.addressTaken.insert(function);
  }
  // `kept` grows as it is read.
  for (size_t next = 0; next < kept.size(); ++next) {
    kept[next]->getAttrDictionary().walk(keep);
    for (Operation *call : calls.lookup(kept[next]))
      call->getAttrDictionary().walk(keep);
  }
  return selection;
}

OwningOpRef<ModuleOp> ptx::selectKernels(ModuleOp source,
                                         ArrayRef<std::string> names) {
  FailureOr<Selection> selection = findSelection(source, names);
  if (failed(selection))
    return nullptr;
  OwningOpRef<ModuleOp> copy = ModuleOp::create(source.getLoc());
  (*copy)->setAttrs(source->getAttrDictionary());
  for (Operation &op : *source.getBody()) {
    if (!selection->kept.contains(&op))
      continue;
    copy->push_back(op.clone());
    if (selection->addressTaken.contains(&op))
      simt::kAddressTakenAttr.addTo(&copy->getBody()->back());
  }
  return copy;
}

LogicalResult ptx::keepKernels(ModuleOp module, ArrayRef<std::string> names) {
  FailureOr<Selection> selection = findSelection(module, names);
  if (failed(selection))
    return failure();
  for (Operation &op : llvm::make_early_inc_range(*module.getBody())) {
    if (!selection->kept.contains(&op))
      op.erase();
    else if (selection->addressTaken.contains(&op))
      simt::kAddressTakenAttr.addTo(&op);
  }
  return success();
}
