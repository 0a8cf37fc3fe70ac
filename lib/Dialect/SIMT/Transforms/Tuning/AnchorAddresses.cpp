//===- AnchorAddresses.cpp - One register for neighbouring accesses -------===//
//
// Where shared memory is an array, the address `x + c` becomes the index
// `x / size + c / size`, which the driver scales again: `(x & -size) + c`.
// Compilers turn that into `(x + c) & -size`, and then spend two instructions
// and a register on each access. They leave it alone if the index has its high
// bits cleared, which is harmless once `x` is itself an address.
//
//===----------------------------------------------------------------------===//

#include "PTX/Dialect/SIMT/Analysis/Addresses.h"
#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Dialect/SIMT/IR/TargetDescription.h"
#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "PTX/Support/IntExpr.h"
#include "Utils/PassDetail.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::simt {
#define GEN_PASS_DEF_ANCHORADDRESSESPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

/// Covers every shared address.
constexpr int64_t kAddressMask = (1 << 24) - 1;
/// For fewer, the anchor may cost as much as it saves.
constexpr size_t kMinAccesses = 3;

namespace {
struct Access {
  OpOperand *address;
  int64_t offset;
};
} // namespace

/// `variable` alone may be negative, and so may an address whose load goes
/// unused. The highest address is not, if any of them is valid.
static void anchor(Value variable, unsigned size, ArrayRef<Access> accesses) {
  int64_t highest = llvm::max_element(accesses, [](Access lhs, Access rhs) {
                      return lhs.offset < rhs.offset;
                    })->offset;
  Operation *first = accesses.front().address->getOwner();
  ImplicitLocOpBuilder builder(first->getLoc(), first);
  unsigned shift = llvm::Log2_32(size);
  ptx::Int index = (ptx::Int(builder, variable) + highest).ashr(shift);
  ptx::Int base = (index & (kAddressMask >> shift)) << shift;
  for (auto [address, offset] : accesses) {
    builder.setInsertionPoint(address->getOwner());
    address->set(base + (offset - highest));
  }
}

static void anchorAddresses(Block &block) {
  llvm::MapVector<std::pair<Value, unsigned>, SmallVector<Access, 4>> groups;
  auto add = [&](OpOperand &address, unsigned size) {
    auto [variable, offset] = splitConstantOffset(address.get());
    if (!matchPattern(variable, m_Constant()))
      groups[{variable, size}].push_back({&address, offset});
  };
  for (Operation &op : block)
    TypeSwitch<Operation *>(&op)
        .Case<LoadOp, StoreOp>([&](auto access) {
          // Bytes need no scaling, and wider accesses take long enough to hide
          // the arithmetic.
          unsigned size = getSizeInBytes(access.getValue().getType());
          if (access.getSpace() == Space::Shared && (size == 2 || size == 4))
            add(access.getAddressMutable(), size);
        })
        .Case<LoadFactorOp, LoadMatricesOp>([&](auto load) {
          add(load.getAddressMutable(), LoadFactorOp::kAlignment);
        });
  for (auto &[key, accesses] : groups)
    if (accesses.size() >= kMinAccesses)
      anchor(key.first, key.second, accesses);
}

namespace {
struct AnchorAddressesPass
    : CoreFormPass<simt::impl::AnchorAddressesPassBase<AnchorAddressesPass>,
                   ControlFlow::MayBeStructured> {
  LogicalResult transform() override {
    func::FuncOp function = getOperation();
    TargetDescription target = TargetDescription::lookup(function);
    if (!target.anchorAddresses || target.sharedArgument ||
        target.sharedBytes > kAddressMask)
      return unchanged();
    for (Block &block : function)
      anchorAddresses(block);
    return success();
  }
};
} // namespace
