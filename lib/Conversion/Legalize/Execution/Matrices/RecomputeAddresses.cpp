//===- RecomputeAddresses.cpp - Shared addresses without shuffles ---------===//

#include "../PassDetail.h"
#include "SharedAddresses.h"

namespace mlir::simt {
#define GEN_PASS_DEF_RECOMPUTEADDRESSESPASS
#include "PTX/Conversion/Legalize/Execution/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

namespace {
struct RecomputeAddressesPass
    : simt::impl::RecomputeAddressesPassBase<RecomputeAddressesPass> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (!getKernelAttr(function) || function.getOps<ShuffleOp>().empty())
      return markAllAnalysesPreserved();
    SmallVector<OpOperand *> operands;
    for (Operation &op : function.getOps())
      TypeSwitch<Operation *>(&op).Case<LoadOp, StoreOp>([&](auto access) {
        if (access.getSpace() == Space::Shared)
          operands.push_back(&access.getAddressMutable());
      });
    if (operands.empty())
      return markAllAnalysesPreserved();

    SharedAddresses addresses(function);
    for (OpOperand *operand : operands)
      addresses.bypassShuffles(*operand);
    addresses.eraseUnused();
  }
};
} // namespace
