//===- SelectKernels.cpp - Copy what some kernels need --------------------===//

#include "SelectKernels.h"

#include "PTX/Dialect/PTX/IR/ControlOps.h"
#include "PTX/Dialect/PTX/IR/DataTypes.h"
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
/// The bytes that a call passes in and out. An indirect call can only reach the
/// functions that have the same.
using CallShape = std::pair<uint64_t, uint64_t>;

struct Selection {
  llvm::SetVector<Operation *> kept;
  /// Each of these that is not kept stays as a declaration.
  llvm::SetVector<Operation *> addressTaken;
};
} // namespace

/// Of a function or an indirect call. Each value takes whole words.
template <typename OpT>
static CallShape getCallShape(OpT op, TypeRange arguments, TypeRange results) {
  auto getBytes = [](Type type) {
    return llvm::divideCeil(getBitWidth(type), 32) * 4;
  };
  uint64_t in = 0, out = 0;
  for (auto [index, type] : llvm::enumerate(arguments)) {
    ParamAttr param = op.getParam(index);
    if (!param) {
      in += getBytes(type);
      continue;
    }
    LayoutAttr layout = param.getLayout();
    (param.getIsResult() ? out : in) += llvm::alignTo(
        layout.getSize(), std::clamp<uint64_t>(layout.getAlignment(), 4, 8));
  }
  for (Type type : results)
    out += getBytes(type);
  return {in, out};
}

/// Adds what the kernels in `selection` can reach, and notes whose address any
/// part of the module takes.
static void addReachable(ModuleOp source, const SymbolTable &symbols,
                         Selection &selection) {
  auto takeAddress = [&](FlatSymbolRefAttr reference) {
    auto function = symbols.lookup<FuncOp>(reference.getAttr());
    if (function && function.getAliasee()) {
      selection.addressTaken.insert(function);
      function = symbols.lookup<FuncOp>(*function.getAliasee());
    }
    if (function)
      selection.addressTaken.insert(function);
  };
  for (auto variable : source.getOps<VariableOp>())
    if (ArrayAttr relocations = variable.getRelocationsAttr())
      for (auto relocation : relocations.getAsRange<RelocationAttr>())
        takeAddress(relocation.getSymbol());
  DenseMap<Operation *, SmallVector<Operation *>> calls;
  for (Operation *op :
       collectOps<AddressOfOp, CallOp, CallIndirectOp>(source)) {
    if (auto address = dyn_cast<AddressOfOp>(op))
      takeAddress(address.getSymbolAttr());
    else
      calls[source.getBody()->findAncestorOpInBlock(*op)].push_back(op);
  }

  // An address may come through memory from a kernel that is compiled apart.
  DenseMap<CallShape, SmallVector<Operation *>> candidates;
  for (Operation *op : selection.addressTaken)
    if (auto function = cast<FuncOp>(op); !function.getKernel())
      candidates[getCallShape(function, function.getArgumentTypes(),
                              function.getResultTypes())]
          .push_back(op);

  llvm::SetVector<Operation *> &kept = selection.kept;
  auto keep = [&](SymbolRefAttr reference) {
    if (Operation *symbol = symbols.lookup(reference.getRootReference()))
      kept.insert(symbol);
  };
  // `kept` grows as it is read.
  for (size_t next = 0; next < kept.size(); ++next) {
    if (!isa<VariableOp>(kept[next]))
      kept[next]->getAttrDictionary().walk(keep);
    for (Operation *call : calls.lookup(kept[next])) {
      call->getAttrDictionary().walk(keep);
      auto indirect = dyn_cast<CallIndirectOp>(call);
      if (!indirect || indirect.getTargets())
        continue;
      CallShape shape = getCallShape(indirect, indirect.getArgs().getTypes(),
                                     indirect.getResultTypes());
      kept.insert_range(std::exchange(candidates[shape], {}));
    }
  }
}

static FailureOr<Selection> findSelection(ModuleOp source,
                                          ArrayRef<std::string> names) {
  SymbolTable symbols(source);
  Selection selection;
  for (const std::string &name : names) {
    if (!isKernel(symbols.lookup(name))) {
      reportUnknownKernel(source, name);
      return failure();
    }
    selection.kept.insert(symbols.lookup(name));
  }
  for (Operation &op : *source.getBody())
    if (!isa<FuncOp>(op) || (names.empty() && isKernel(&op)))
      selection.kept.insert(&op);
  if (selection.kept.size() != source.getBody()->getOperations().size())
    addReachable(source, symbols, selection);
  return selection;
}

static void markAddressTaken(FuncOp function) {
  simt::kAddressTakenAttr.addTo(function);
  if (function.isExternal())
    function.setPrivate();
}

OwningOpRef<ModuleOp> ptx::selectKernels(ModuleOp source,
                                         ArrayRef<std::string> names) {
  FailureOr<Selection> selection = findSelection(source, names);
  if (failed(selection))
    return nullptr;
  OwningOpRef<ModuleOp> copy = ModuleOp::create(source.getLoc());
  (*copy)->setAttrs(source->getAttrDictionary());
  for (Operation &op : *source.getBody()) {
    bool isAddressTaken = selection->addressTaken.contains(&op);
    if (selection->kept.contains(&op))
      copy->push_back(op.clone());
    else if (isAddressTaken)
      copy->push_back(op.cloneWithoutRegions());
    if (isAddressTaken)
      markAddressTaken(cast<FuncOp>(copy->getBody()->back()));
  }
  return copy;
}

LogicalResult ptx::keepKernels(ModuleOp module, ArrayRef<std::string> names) {
  FailureOr<Selection> selection = findSelection(module, names);
  if (failed(selection))
    return failure();
  for (Operation &op : llvm::make_early_inc_range(*module.getBody())) {
    bool isKept = selection->kept.contains(&op);
    if (selection->addressTaken.contains(&op)) {
      if (!isKept)
        cast<FuncOp>(op).eraseBody();
      markAddressTaken(cast<FuncOp>(op));
    } else if (!isKept) {
      op.erase();
    }
  }
  return success();
}
