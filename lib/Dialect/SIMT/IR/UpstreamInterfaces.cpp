//===- UpstreamInterfaces.cpp - For upstream's own passes -----------------===//

#include "UpstreamInterfaces.h"

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Transforms/InliningUtils.h"

using namespace mlir;
using namespace mlir::simt;

namespace {
struct SIMTInlinerInterface final : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  /// Local memory belongs to its function: a variable stands in the entry
  /// block, and the return frees the stack. --simt-inline-calls sees to both.
  bool isLegalToInline(Operation *op, Region *, bool, IRMapping &) const final {
    if (auto address = dyn_cast<AddressOfOp>(op))
      return getSpace(address.getVariable().getType()) != Space::Local;
    return !isa<StackAllocateOp>(op);
  }
  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const final {
    return true;
  }
};

struct LoopModel final : LoopLikeOpInterface::ExternalModel<LoopModel, LoopOp> {
  static SmallVector<Region *> getLoopRegions(Operation *op) {
    return {&op->getRegion(0)};
  }
};

struct FunctionAddressModel final
    : SymbolUserOpInterface::ExternalModel<FunctionAddressModel,
                                           FunctionAddressOp> {
  static LogicalResult verifySymbolUses(Operation *op,
                                        SymbolTableCollection &symbols) {
    FlatSymbolRefAttr name = cast<FunctionAddressOp>(op).getFunctionAttr();
    if (symbols.lookupNearestSymbolFrom<FunctionOpInterface>(op, name))
      return success();
    return op->emitOpError("refers to the unknown function ") << name;
  }
};
} // namespace

void simt::addGenericInterfaces(Dialect &dialect) {
  dialect.addInterfaces<SIMTInlinerInterface>();
  LoopOp::attachInterface<LoopModel>(*dialect.getContext());
  FunctionAddressOp::attachInterface<FunctionAddressModel>(
      *dialect.getContext());
}
