//===- ArgumentBlock.cpp - What a host passes to a kernel -----------------===//

#include "PTX/Dialect/SIMT/IR/ArgumentBlock.h"
#include "PTX/Dialect/SIMT/IR/Attributes.h"

using namespace mlir;
using namespace mlir::simt;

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
  if (ArrayAttr list = kHiddenArgumentsAttr.get(kernel))
    for (auto kind : list.getAsRange<HiddenKindAttr>())
      kinds.push_back(kind.getValue());
  return {getKernelAttr(kernel), kinds};
}
