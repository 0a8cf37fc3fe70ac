//===- WarpPrimitives.cpp - Reductions and matrix loads by shuffles -------===//

#include "PTX/Dialect/SIMT/Analysis/Addresses.h"
#include "Primitives.h"
#include "Utils/PassDetail.h"

using namespace mlir;
using namespace mlir::simt;
using ptx::Int;

static Int combine(ReduceKind kind, const Int &a, const Int &b) {
  switch (kind) {
  case ReduceKind::Add:
    return a + b;
  case ReduceKind::And:
    return a & b;
  case ReduceKind::Or:
    return a | b;
  case ReduceKind::Xor:
    return a ^ b;
  case ReduceKind::SMin:
  case ReduceKind::UMin:
    return a.min(b, kind == ReduceKind::SMin);
  case ReduceKind::SMax:
  case ReduceKind::UMax:
    return a.max(b, kind == ReduceKind::SMax);
  }
  llvm_unreachable("unknown reduction");
}

/// A butterfly that allows for gaps. After each step every member holds the
/// total of its aligned run of lanes, so any member of the next run will do.
void simt::expandInWarp(ReduceOp op) {
  ValueBuilder builder(op);
  auto ballot = BallotOp::create(builder, builder.flag(true), op.getMask());
  // The lanes now meet at the ballot.
  ballot->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  Int members = builder.wrap(ballot);
  Int lane = builder.wrap(LaneIdOp::create(builder));
  Int total = builder.wrap(op.getValue());
  for (int64_t size = 1; size < kWarpSize; size *= 2) {
    Int partners =
        members & (members.like((1 << size) - 1) << ((lane ^ size) & -size));
    Int isAlone = partners.eq(0);
    Int partner =
        builder.wrap(math::CountTrailingZerosOp::create(builder, partners));
    Int other = builder.wrap(
        ShuffleOp::create(builder, ShuffleMode::Index, total,
                          select(isAlone, lane, partner), op.getMask()));
    total = select(isAlone, total, combine(op.getKind(), total, other));
  }
  replaceAndErase(op, total);
}

/// A transposed word takes two narrow loads, which cost less than a wide one
/// and the shuffles to transpose it.
void simt::expandInWarp(LoadMatricesOp op) {
  ValueBuilder builder(op);
  Int lane = builder.wrap(LaneIdOp::create(builder));
  Int quad = lane.lshr(2), member = lane & 3;
  SmallVector<Int, 2> rows = {op.getTransposed() ? member << 1 : quad};
  if (op.getTransposed())
    rows.push_back(rows.front() | 1);
  Int column = op.getTransposed() ? quad << 1 : member << 2;

  // Shuffles stay together: an emulated warp waits once for all of them. The
  // constant is added afterwards, where it can fold into the access.
  auto [supplied, offset] = splitConstantOffset(op.getAddress());
  SmallVector<Int, 8> starts;
  for (int64_t matrix : llvm::seq<int64_t>(op.getNumResults()))
    for (const Int &row : rows)
      starts.push_back(
          builder.wrap(ShuffleOp::create(builder, ShuffleMode::Index, supplied,
                                         row | (8 * matrix), op.getMask())));

  unsigned width = 32 / rows.size();
  SmallVector<Value, 4> words;
  for (auto [index, start] : llvm::enumerate(starts)) {
    Int part = builder
                   .wrap(LoadOp::create(builder, builder.getIntegerType(width),
                                        Space::Shared, start + column + offset))
                   .zext(32);
    if (index % rows.size() == 0)
      words.push_back(part);
    else
      words.back() = builder.wrap(words.back()) | (part << width);
  }
  op->replaceAllUsesWith(words);
  op.erase();
}

void simt::expandWarpPrimitives(func::FuncOp kernel) {
  kernel.walk([](Operation *op) {
    if (auto reduce = dyn_cast<ReduceOp>(op))
      expandInWarp(reduce);
    else if (auto load = dyn_cast<LoadMatricesOp>(op))
      expandInWarp(load);
  });
}
