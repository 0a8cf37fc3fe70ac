//===- Upgrade.cpp - Migrate the IR that earlier releases stored ----------===//

#include "PTX/Dialect/SIMT/IR/Upgrade.h"

#include "PTX/Dialect/SIMT/IR/Attributes.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;
using namespace mlir::simt;

void simt::upgradeThreadIndex(Operation *kernel) {
  if (!kLocalBytesAttr.isOn(kernel) ||
      kWarpsLegalizedAttr.isOn(kernel->getParentOp()))
    return;
  kernel->walk([](gpu::ThreadIdOp id) {
    if (id.getDimension() != gpu::Dimension::x)
      return;
    ValueBuilder builder(id);
    Value index = ThreadIndexOp::create(builder);
    id.replaceAllUsesWith(
        Value(arith::IndexCastUIOp::create(builder, id.getType(), index)));
    id.erase();
  });
}
