//===- Layout.cpp - Where legalisation put things -------------------------===//

#include "PTX/Dialect/SIMT/IR/Layout.h"

using namespace mlir;
using namespace mlir::simt;

uint64_t simt::getLayoutValue(Operation *op, StringRef name) {
  auto value = op->getAttrOfType<IntegerAttr>(name);
  return value ? value.getValue().getLimitedValue() : 0;
}

void simt::setLayoutValue(Operation *op, StringRef name, uint64_t value) {
  op->setAttr(name, Builder(op).getI64IntegerAttr(static_cast<int64_t>(value)));
}

ArgumentBlock::ArgumentBlock(KernelAttr kernel, ArrayRef<HiddenKind> kinds) {
  if (!llvm::is_contained(kinds, HiddenKind::Parameters)) {
    llvm::append_range(parameters,
                       kernel.getParameters().getAsRange<ParameterAttr>());
    size = llvm::alignTo(kernel.getParameterBytes(), 4);
  }
  for (HiddenKind kind : kinds) {
    size = llvm::alignTo(size, getHiddenArgumentSize(kind));
    hidden.push_back({kind, size});
    size += getHiddenArgumentSize(kind);
  }
}

ArgumentBlock ArgumentBlock::get(Operation *kernel) {
  SmallVector<HiddenKind> kinds;
  if (auto list = kernel->getAttrOfType<ArrayAttr>(kHiddenArguments))
    for (Attribute entry : list)
      if (auto kind = dyn_cast<HiddenKindAttr>(entry))
        kinds.push_back(kind.getValue());
  return {getKernelAttr(kernel), kinds};
}
