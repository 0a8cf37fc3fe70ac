//===- Sync.cpp - Barriers and fences -------------------------------------===//

#include "Access.h"
#include "Families.h"
#include "PTX/Dialect/PTX/IR/SyncOps.h"
#include "PTX/Dialect/SIMT/IR/Attributes.h"

using namespace mlir;
using namespace mlir::ptx;
using simt::BarrierMode;

template <typename OpT>
static simt::NamedBarrierOp createWait(OpT op, Emitter &emit, Value predicate) {
  auto barrier = simt::NamedBarrierOp::create(
      emit, predicate ? emit.getI32Type() : Type(), BarrierMode::Sync,
      op.getBarrier(), op.getCount(), predicate);
  if (op.getAligned())
    simt::kWholeWarpAttr.addTo(barrier);
  return barrier;
}

/// `simt.barrier` is barrier 0, reached by each warp as a whole.
static Lowered lowerBarSync(BarSyncOp op, Emitter &emit) {
  if (op.getAligned() && !op.getCount() &&
      emit(op.getBarrier()).getConstant() == 0U)
    return simt::BarrierOp::create(emit);
  return createWait(op, emit, /*predicate=*/Value());
}

static Lowered lowerBarArrive(BarArriveOp op, Emitter &emit) {
  return simt::NamedBarrierOp::create(emit, Type(), BarrierMode::Arrive,
                                      op.getBarrier(), op.getCount(), Value());
}

static Lowered lowerBarRed(BarRedOp op, Emitter &emit) {
  auto count = [&](const Int &predicate) {
    return emit(createWait(op, emit, predicate).getCount());
  };
  Int predicate = emit(op.getPredicate());
  if (op.getReduction() == Reduction::And)
    return count(~predicate).eq(0);
  if (op.getReduction() == Reduction::Or)
    return count(predicate).ne(0);
  return count(predicate);
}

static Lowered lowerBarWarpSync(BarWarpSyncOp op, Emitter &emit) {
  auto barrier = simt::WarpBarrierOp::create(emit, op.getMembermask());
  simt::kMeetsAttr.set(barrier, emit.getStringAttr("bar.warp"));
  return barrier;
}

static Lowered lowerMembar(MembarOp op, Emitter &emit) {
  return simt::FenceOp::create(emit, simt::Order::SeqCst,
                               convertScope(op.getScope()));
}

static simt::Order convertFenceOrder(std::optional<MemoryOrder> order) {
  if (order == MemoryOrder::Sc)
    return simt::Order::SeqCst;
  if (order == MemoryOrder::Acquire)
    return simt::Order::Acquire;
  return order == MemoryOrder::Release ? simt::Order::Release
                                       : simt::Order::AcqRel;
}

/// A restricted fence becomes a full one.
static Lowered lowerFence(FenceOp op, Emitter &emit) {
  return simt::FenceOp::create(emit, convertFenceOrder(op.getOrder()),
                               convertScope(op.getScope()));
}

/// Every access that can be compiled goes through the generic proxy, so only
/// the order among the thread's own accesses is left to keep.
static Lowered lowerFenceProxy(FenceProxyOp op, Emitter &emit) {
  return simt::FenceOp::create(
      emit, convertFenceOrder(op.getOrder()),
      convertScope(op.getScope().value_or(Scope::Cta)));
}

void ptx::populateSyncPatterns(RewritePatternSet &patterns) {
  addLowering(patterns, lowerBarSync);
  addLowering(patterns, lowerBarArrive);
  addLowering(patterns, lowerBarRed);
  addLowering(patterns, lowerBarWarpSync);
  addLowering(patterns, lowerMembar);
  addLowering(patterns, lowerFence);
  addLowering(patterns, lowerFenceProxy);
  // A launch starts only when the one before has finished.
  addNoOps<GriddepcontrolOp>(patterns);
}
