//===- PromoteLocals.cpp - Local variables to values ----------------------===//

#include "PTX/Dialect/SIMT/Analysis/Addresses.h"
#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "PTX/Support/SlotPromotion.h"
#include "Utils/PassDetail.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

#include <map>

namespace mlir::simt {
#define GEN_PASS_DEF_PROMOTELOCALSPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

namespace {
struct Access {
  Operation *op;
  Type type;
  int64_t offset;
};

/// Everything that is done with the address of a variable.
struct Uses {
  SmallVector<Access> accesses;
  /// The ops that compute addresses, definitions first.
  SmallVector<Operation *> arithmetic;
};

/// Bytes that every access covers wholly or not at all.
struct Slice {
  Type type;
  ptx::SlotPromoter::Slot slot = 0;
};
using Slices = std::map<int64_t, Slice>;
} // namespace

/// Fails if the address escapes, or is offset by an unknown amount.
static FailureOr<Uses> findUses(memref::AllocaOp variable) {
  Uses uses;
  SmallVector<std::pair<Value, int64_t>> addresses = {{variable, 0}};
  while (!addresses.empty()) {
    auto [address, offset] = addresses.pop_back_val();
    for (OpOperand &use : address.getUses()) {
      Operation *op = use.getOwner();
      if (op->getParentRegion() != variable->getParentRegion() ||
          use.getOperandNumber() != 0)
        return failure();
      if (isa<LoadOp, StoreOp>(op)) {
        Type type =
            (isa<LoadOp>(op) ? op->getResult(0) : op->getOperand(1)).getType();
        if (offset < 0 ||
            offset + getSizeInBytes(type) > variable.getType().getNumElements())
          return failure();
        uses.accesses.push_back({op, type, offset});
        continue;
      }
      uint64_t zeros = (variable.getAlignment().value_or(1) - 1) & ~offset;
      std::optional<int64_t> displacement =
          isa<AddressOfOp>(op) || isAddressCast(op)
              ? 0
              : getDisplacement(op, zeros);
      if (!displacement)
        return failure();
      uses.arithmetic.push_back(op);
      addresses.emplace_back(op->getResult(0), offset + *displacement);
    }
  }
  return uses;
}

/// Cuts the variable at both ends of each accessed scalar. A slice takes the
/// type of a scalar that fits it exactly, which saves casts.
static Slices cutIntoSlices(ArrayRef<Access> accesses) {
  auto forEachScalar = [&](auto visit) {
    for (const Access &access : accesses) {
      Type scalar = getElementTypeOrSelf(access.type);
      for (unsigned at = 0; at < getSizeInBytes(access.type);
           at += getSizeInBytes(scalar))
        visit(access.offset + at, scalar);
    }
  };
  Slices slices;
  forEachScalar([&](int64_t offset, Type scalar) {
    slices[offset];
    slices[offset + getSizeInBytes(scalar)];
  });
  // Targets have no integers of 3, 5, 6 or 7 bytes: halve until all are even.
  forEachScalar([&](int64_t offset, Type scalar) {
    int64_t end = offset + getSizeInBytes(scalar);
    for (auto it = slices.find(offset); it->first < end; ++it) {
      uint64_t size = std::next(it)->first - it->first;
      slices[it->first + static_cast<int64_t>(llvm::bit_floor(size))];
      size = llvm::bit_floor(size);
      if (size == getSizeInBytes(scalar))
        it->second.type = scalar;
      else if (!it->second.type)
        it->second.type = IntegerType::get(scalar.getContext(), 8 * size);
    }
  });
  return slices;
}

/// Replaces `access` by one load or store for each slice that it covers.
static void splitIntoSlices(const Access &access, const Slices &slices,
                            ptx::SlotPromoter &promoter) {
  ValueBuilder builder(access.op);
  auto store = dyn_cast<StoreOp>(access.op);
  Value address = builder.word(0); // The promoter does not look at it.
  SmallVector<Value> pieces;
  for (auto it = slices.find(access.offset);
       it->first < access.offset + getSizeInBytes(access.type); ++it) {
    const Slice &slice = it->second;
    if (!store) {
      auto read = LoadOp::create(builder, slice.type, Space::Local, address);
      promoter.addRead(slice.slot, read);
      pieces.push_back(read);
      continue;
    }
    Value bits =
        builder.extractBytes(store.getValue(), it->first - access.offset,
                             getSizeInBytes(slice.type));
    auto write = StoreOp::create(builder, Space::Local, address,
                                 builder.bitcast(bits, slice.type));
    promoter.addWrite(slice.slot, write.getValueMutable());
  }
  if (store)
    store.erase();
  else
    replaceAndErase(access.op, builder.concatenate(pieces, access.type));
}

/// Promotes the variables that qualify now, and says whether there were any.
static bool promoteLocals(func::FuncOp function) {
  ptx::SlotPromoter promoter;
  bool changed = false;
  for (auto variable :
       llvm::to_vector(function.front().getOps<memref::AllocaOp>())) {
    if (getSpace(variable.getType()) != Space::Local)
      continue;
    FailureOr<Uses> uses = findUses(variable);
    if (failed(uses))
      continue;
    Slices slices = cutIntoSlices(uses->accesses);
    for (Slice &slice : llvm::make_second_range(slices))
      if (slice.type)
        slice.slot = promoter.addSlot(slice.type, variable.getLoc());
    for (const Access &access : uses->accesses)
      splitIntoSlices(access, slices, promoter);
    for (Operation *op : llvm::reverse(uses->arithmetic))
      op->erase();
    variable.erase();
    changed = true;
  }
  if (changed)
    promoter.promote(function.getBody(),
                     [](OpBuilder &builder, Location loc, Type type) -> Value {
                       return arith::ConstantOp::create(
                           builder, loc, builder.getZeroAttr(type));
                     });
  return changed;
}

namespace {
struct PromoteLocalsPass
    : CoreFormPass<simt::impl::PromoteLocalsPassBase<PromoteLocalsPass>,
                   ControlFlow::MayBeStructured> {
  LogicalResult transform() override {
    if (getOperation().isExternal())
      return unchanged();
    // A promoted variable may have held the address of another.
    constexpr unsigned kMaxRounds = 4;
    unsigned round = 0;
    while (round++ < kMaxRounds && promoteLocals(getOperation()))
      ;
    return success();
  }
};
} // namespace
