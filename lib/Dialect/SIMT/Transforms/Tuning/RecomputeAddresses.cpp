//===- RecomputeAddresses.cpp - Shared addresses without shuffles ---------===//

#include "SharedAddresses.h"
#include "Utils/PassDetail.h"

namespace mlir::simt {
#define GEN_PASS_DEF_RECOMPUTEADDRESSESPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

/// The results of shuffles, and the sums that they go into.
static llvm::SetVector<Value> findShuffledSums(func::FuncOp function) {
  llvm::SetVector<Value> sums;
  for (ShuffleOp shuffle : function.getOps<ShuffleOp>())
    sums.insert(shuffle);
  for (size_t next = 0; next < sums.size(); ++next)
    for (Operation *user : sums[next].getUsers())
      if (auto sum = dyn_cast<arith::AddIOp>(user))
        sums.insert(sum);
  return sums;
}

namespace {
struct RecomputeAddressesPass
    : CoreFormPass<
          simt::impl::RecomputeAddressesPassBase<RecomputeAddressesPass>> {
  LogicalResult transform() override {
    func::FuncOp function = getOperation();
    if (!getKernelAttr(function) ||
        !TargetDescription::lookup(function).recomputeAddresses)
      return unchanged();
    llvm::SetVector<Value> shuffled = findShuffledSums(function);
    if (shuffled.empty())
      return unchanged();
    SmallVector<OpOperand *> operands;
    for (auto access : function.getOps<AccessOpInterface>())
      if (access.getSpace() == Space::Shared &&
          shuffled.contains(access.getAddress()))
        operands.push_back(&access.getAddressMutable());
    if (operands.empty())
      return unchanged();

    SharedAddresses addresses(function, getAnalysis<Uniformity>());
    for (OpOperand *operand : operands)
      addresses.bypassShuffles(*operand);
    addresses.eraseUnused();
    return success();
  }
};
} // namespace
