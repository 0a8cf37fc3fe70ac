//===- LaneWaits.cpp - Lanes that spin on each other ----------------------===//

#include "PTX/Dialect/SIMT/Analysis/LaneWaits.h"

#include "PTX/Dialect/SIMT/Analysis/LaneVariation.h"
#include "PTX/Dialect/SIMT/Analysis/SyncAnalysis.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/TypeSwitch.h"

#include <map>

using namespace mlir;
using namespace mlir::simt;

/// How far back the computation of an address is followed.
constexpr unsigned kMaxDepth = 8;
/// A kernel with more pairs of a read and a write is emulated unexamined.
constexpr unsigned kMaxPairs = 4096;

/// The address of an access that other threads may race with, or null.
static Value getRacingAddress(Operation *op) {
  return llvm::TypeSwitch<Operation *, Value>(op)
      .Case<LoadOp, StoreOp>([](auto access) {
        return access.getScope() ? Value(access.getAddress()) : Value();
      })
      .Case<AtomicOp, AtomicUpdateOp, CompareExchangeOp>(
          [](auto access) { return access.getAddress(); })
      .Default(nullptr);
}

/// Equal for values that are computed alike in different places.
static llvm::hash_code getFingerprint(Value value, unsigned depth = 0) {
  Operation *op = value.getDefiningOp();
  if (!op || depth == kMaxDepth / 2 ||
      !(keepsUniformity(op) || isMemoryEffectFree(op)))
    return hash_value(value);
  return OperationEquivalence::computeHash(
      op, [&](Value operand) { return getFingerprint(operand, depth + 1); },
      OperationEquivalence::ignoreHashValue,
      OperationEquivalence::IgnoreLocations);
}

namespace {
/// An address as a sum, with a fingerprint for each kind of term.
struct AddressSum {
  /// The terms that the lanes of a warp share, and those that they do not.
  uint64_t common = 0;
  uint64_t own = 0;
  uint64_t offset = 0;
  /// The largest factor of an `own` term.
  uint64_t stride = 0;
  SmallVector<Value, 4> terms;

  void add(Value value, uint64_t factor, const LaneVariation &variation,
           unsigned depth = 0);

  /// Whether two lanes of a warp may use one word. `common` must be equal.
  bool mayMeet(const AddressSum &other) const {
    uint64_t distance = std::min(offset - other.offset, other.offset - offset);
    return own != other.own || distance <= stride * (kWarpSize - 1);
  }
};

/// How the lanes of a warp come to an op.
struct Context {
  /// The last op at which they were all together.
  Operation *gathering = nullptr;
  /// Whether some may have gone another way.
  bool isPartial = false;
  /// The condition that admits only one, if there is one.
  Value election;
};

struct Access {
  Operation *op;
  Context context;
  AddressSum address;
};

class WaitFinder {
public:
  WaitFinder(func::FuncOp kernel, const CFGLoopInfo &loops)
      : body(kernel.getBody()), loops(loops),
        variation(kernel, LaneVariation::Doubt::Agrees) {}

  bool run(const DenseSet<const CFGLoop *> &spinLoops);

private:
  Context enter(Block *block);
  void collect(const DenseSet<const CFGLoop *> &spinLoops);
  bool holdsUp(const Access &read, const Access &write);

  Region &body;
  const CFGLoopInfo &loops;
  LaneVariation variation;
  DominanceInfo dominance;
  PostDominanceInfo postDominance;
  DenseMap<Block *, Context> atEnd;
  /// The loops that lanes leave at different times.
  DenseSet<const CFGLoop *> parting;
  SmallVector<Access, 0> reads;
  /// By the common terms of their addresses.
  std::multimap<uint64_t, Access> writes;
};
} // namespace

void AddressSum::add(Value value, uint64_t factor,
                     const LaneVariation &variation, unsigned depth) {
  APInt constant;
  if (matchPattern(value, m_ConstantInt(&constant))) {
    offset += factor * constant.getSExtValue();
    return;
  }
  Operation *op = depth < kMaxDepth ? value.getDefiningOp() : nullptr;
  auto addOperand = [&](unsigned index, uint64_t scale) {
    add(op->getOperand(index), factor * scale, variation, depth + 1);
  };
  if (isa_and_nonnull<arith::AddIOp, arith::SubIOp>(op)) {
    addOperand(0, 1);
    return addOperand(1, isa<arith::AddIOp>(op) ? 1 : -1);
  }
  if (isa_and_nonnull<arith::ExtUIOp, arith::ExtSIOp, arith::TruncIOp>(op))
    return addOperand(0, 1);
  if (isa_and_nonnull<arith::MulIOp, arith::ShLIOp>(op) &&
      matchPattern(op->getOperand(1), m_ConstantInt(&constant)))
    return addOperand(0, isa<arith::MulIOp>(op)
                             ? constant.getSExtValue()
                             : uint64_t{1} << constant.getLimitedValue(63));

  bool varies = variation.varies(value);
  (varies ? own : common) += factor * getFingerprint(value);
  if (varies)
    stride = std::max(stride, std::min(factor, -factor));
  terms.push_back(value);
}

Context WaitFinder::enter(Block *block) {
  if (block->isEntryBlock())
    return {};
  Block *above = dominance.getNode(block)->getIDom()->getBlock();
  Context context = atEnd.lookup(above);
  if (!variation.parts(above) || postDominance.postDominates(block, above))
    return context;
  context.isPartial = true;

  auto branch = dyn_cast<cf::CondBranchOp>(above->getTerminator());
  auto test =
      branch ? branch.getCondition().getDefiningOp<arith::CmpIOp>() : nullptr;
  if (context.election || !test ||
      variation.getVaryingBits(test.getLhs()) != llvm::Log2_32(kWarpSize))
    return context;
  if (test.getPredicate() == (block == branch.getTrueDest()
                                  ? arith::CmpIPredicate::eq
                                  : arith::CmpIPredicate::ne))
    context.election = test;
  return context;
}

void WaitFinder::collect(const DenseSet<const CFGLoop *> &spinLoops) {
  for (Block *block : llvm::ReversePostOrderTraversal<Region *>(&body)) {
    Context context = enter(block);
    const CFGLoop *loop = loops.getLoopFor(block);
    if (loop && variation.parts(block) && loop->isLoopExiting(block))
      parting.insert(loop);
    for (Operation &op : *block) {
      if (isBlockBarrier(&op) || hasFullMask(&op))
        context = {&op, /*isPartial=*/false, /*election=*/nullptr};
      Value address = getRacingAddress(&op);
      if (!address)
        continue;
      Access access = {&op, context, {}};
      access.address.add(address, 1, variation);
      auto isFixed = [&](Value term) {
        return !loop->contains(term.getParentBlock());
      };
      if (!isPeek(&op) && !isa<LoadOp>(op))
        writes.emplace(access.address.common, access);
      else if (spinLoops.contains(loop) &&
               llvm::all_of(access.address.terms, isFixed))
        reads.push_back(access);
    }
    atEnd[block] = context;
  }
}

/// Whether the lanes that repeat `read` can keep others from `write`.
bool WaitFinder::holdsUp(const Access &read, const Access &write) {
  const CFGLoop *loop = loops.getLoopFor(read.op->getBlock());
  Block *header = loop->getHeader(), *writer = write.op->getBlock();
  bool isSameLane =
      read.context.election && read.context.election == write.context.election;
  if (isSameLane || read.context.gathering != write.context.gathering ||
      loop->contains(writer) || dominance.dominates(writer, header) ||
      !read.address.mayMeet(write.address))
    return false;
  // Those that leave the loop first wait behind it.
  if (dominance.dominates(header, writer))
    return parting.contains(loop);
  if (!read.context.isPartial && !parting.contains(loop))
    return false;
  // Otherwise the write must be in another arm than the loop, or behind both.
  Block *fork = dominance.findNearestCommonDominator(header, writer);
  Block *join = postDominance.getNode(fork)->getIDom()->getBlock();
  return !(join && dominance.dominates(join, header)) &&
         (variation.parts(fork) || postDominance.postDominates(writer, fork));
}

bool WaitFinder::run(const DenseSet<const CFGLoop *> &spinLoops) {
  collect(spinLoops);
  unsigned pairs = 0;
  for (const Access &read : reads)
    for (const Access &write : llvm::make_second_range(
             llvm::make_range(writes.equal_range(read.address.common))))
      if (++pairs > kMaxPairs || holdsUp(read, write))
        return true;
  return false;
}

bool simt::seemsToWaitForOwnWarp(func::FuncOp kernel, const CFGLoopInfo &loops,
                                 const DenseSet<const CFGLoop *> &spinLoops) {
  return !spinLoops.empty() && WaitFinder(kernel, loops).run(spinLoops);
}
