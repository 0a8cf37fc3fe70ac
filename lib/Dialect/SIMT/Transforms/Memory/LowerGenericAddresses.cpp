//===- LowerGenericAddresses.cpp - Tagged addresses -----------------------===//
//
// OpenCL's generic pointers will not do. They lack the alignments that
// variables declare, and Intel's vectoriser can lose track of a private one
// that has been an integer.
//
//===----------------------------------------------------------------------===//

#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "Utils/PassDetail.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::simt {
#define GEN_PASS_DEF_LOWERGENERICADDRESSESPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

static bool isTagged(Space space) {
  return space == Space::Shared || space == Space::Local;
}

/// The upper half of a generic address into `space`. No device maps memory
/// there, as the bits above the 48th differ.
static int64_t getTag(Space space) {
  return space == Space::Shared ? 0x53480000 : 0x4C4F0000;
}

static Value hasTag(ValueBuilder &builder, Value generic, Space space) {
  return builder.wrap(generic).lshr(32).trunc(32).eq(getTag(space));
}

/// Replaces `access` by one for each of `spaces`, and a global one.
static void dispatch(AccessOpInterface access, ArrayRef<Space> spaces) {
  Value generic = access.getAddress();
  access.redirect(Space::Global, generic);
  if (spaces.empty())
    return;

  ValueBuilder builder(access);
  Block *test = access->getBlock();
  Block *rest = test->splitBlock(access);
  for (Value result : access->getResults())
    result.replaceAllUsesWith(
        rest->addArgument(result.getType(), result.getLoc()));
  for (Space space : spaces) {
    Block *taken = builder.createBlock(rest);
    Value offset = builder.wrap(generic).trunc(32);
    auto copy = cast<AccessOpInterface>(builder.clone(*access));
    copy.redirect(space, offset);
    cf::BranchOp::create(builder, rest, copy->getResults());
    Block *next = builder.createBlock(rest);
    builder.setInsertionPointToEnd(test);
    cf::CondBranchOp::create(builder, hasTag(builder, generic, space), taken,
                             next);
    test = next;
  }
  access->moveBefore(test, test->end());
  builder.setInsertionPointToEnd(test);
  cf::BranchOp::create(builder, rest, access->getResults());
}

/// Rewrites `op` if it makes, takes apart or tests a tagged address.
static void lowerCast(Operation *op) {
  ValueBuilder builder(op);
  if (auto to = dyn_cast<ToGenericOp>(op); to && isTagged(to.getSpace())) {
    // Sign extension keeps distances for an address just below a variable.
    ptx::Int offset = builder.wrap(to.getAddress()).sext(64);
    replaceAndErase(op, offset + (getTag(to.getSpace()) << 32));
  } else if (auto from = dyn_cast<FromGenericOp>(op);
             from && isTagged(from.getSpace())) {
    replaceAndErase(op, builder.wrap(from.getGeneric()).trunc(32));
  } else if (auto is = dyn_cast<IsSpaceOp>(op); is && isTagged(is.getSpace())) {
    replaceAndErase(op, hasTag(builder, is.getGeneric(), is.getSpace()));
  }
}

/// Global memory is whatever is neither shared nor local.
static void expandIsGlobal(IsSpaceOp op) {
  ValueBuilder builder(op);
  Value isShared = IsSpaceOp::create(builder, Space::Shared, op.getGeneric());
  Value isLocal = IsSpaceOp::create(builder, Space::Local, op.getGeneric());
  replaceAndErase(op, ~(builder.wrap(isShared) | builder.wrap(isLocal)));
}

namespace {
struct LowerGenericAddressesPass
    : CoreFormPass<simt::impl::LowerGenericAddressesPassBase<
          LowerGenericAddressesPass>> {
  LogicalResult transform() override {
    func::FuncOp kernel = getOperation();
    if (!getKernelAttr(kernel))
      return unchanged();
    llvm::SmallSetVector<Space, 2> exposed;
    SmallVector<AccessOpInterface> accesses;
    kernel.walk([&](Operation *op) {
      if (auto to = dyn_cast<ToGenericOp>(op); to && isTagged(to.getSpace()))
        exposed.insert(to.getSpace());
      if (auto access = dyn_cast<AccessOpInterface>(op);
          access && access.getSpace() == Space::Generic)
        accesses.push_back(access);
      if (auto is = dyn_cast<IsSpaceOp>(op);
          is && is.getSpace() == Space::Global)
        expandIsGlobal(is);
    });
    kernel.walk(lowerCast);
    // From the end, so that each split moves only a few ops.
    for (AccessOpInterface access : llvm::reverse(accesses)) {
      SmallVector<Space, 2> spaces(exposed.begin(), exposed.end());
      if (!isa<LoadOp, StoreOp>(*access))
        llvm::erase(spaces, Space::Local); // PTX has no local atomics.
      dispatch(access, spaces);
    }
    return success();
  }
};
} // namespace
