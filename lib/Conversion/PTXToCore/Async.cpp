//===- Async.cpp - cp.async and mbarrier ----------------------------------===//

#include "Access.h"
#include "Families.h"
#include "PTX/Dialect/PTX/IR/AsyncOps.h"

using namespace mlir;
using namespace mlir::ptx;

//===----------------------------------------------------------------------===//
// Copies
//===----------------------------------------------------------------------===//

static Lowered lowerCpAsync(CpAsyncOp op, Emitter &emit) {
  if (isTooNarrow(StateSpace::Global, op.getSrc()))
    return Lowered::refuse(kNeedsWideAddress);
  auto bytes = static_cast<int64_t>(op.getSize());
  Int valid =
      op.getSrcSize() ? emit(op.getSrcSize()) : emit.constant(32, bytes);
  if (op.getIgnoreSrc())
    valid = select(emit(op.getIgnoreSrc()), 0, valid);
  Address to =
      Address::get(emit, StateSpace::Shared, op.getDst(), op.getDstOffset());
  Address from =
      Address::get(emit, StateSpace::Global, op.getSrc(), op.getSrcOffset());
  return simt::AsyncCopyOp::create(emit, to.value, from.value, valid, bytes);
}

static Lowered lowerCommit(CpAsyncCommitGroupOp, Emitter &emit) {
  return simt::CommitCopiesOp::create(emit);
}

static Lowered lowerWaitGroup(CpAsyncWaitGroupOp op, Emitter &emit) {
  return simt::AwaitCopiesOp::create(emit, op.getPendingAttr());
}

static Lowered lowerWaitAll(CpAsyncWaitAllOp, Emitter &emit) {
  return simt::AwaitCopiesOp::create(emit, IntegerAttr());
}

//===----------------------------------------------------------------------===//
// Barriers in memory
//===----------------------------------------------------------------------===//

constexpr unsigned kPhaseBit = 31;
constexpr simt::Scope kScope = simt::Scope::Block;

static Int getPending(const Int &state) { return state.field(0, kPhaseBit); }

namespace {
/// An mbarrier is two words, so that 32-bit atomics suffice. The state holds
/// the pending arrivals under the phase's parity; the next word holds the
/// arrivals that each phase expects.
class Mbarrier {
public:
  template <typename OpT>
  Mbarrier(OpT op, Emitter &emit)
      : emit(emit), state(Address::of(op, emit).in(simt::Space::Shared)),
        expected(state + 4) {}

  void initialize(Value count) const {
    state.store(count);
    expected.store(count);
  }

  void drop(const Int &count) const {
    add(expected, -count);
    fenceBefore(emit, MemoryOrder::Release, kScope);
  }

  /// Gives the old state. The last arrival starts the next phase in a second
  /// step, before which no thread may arrive again.
  Int arrive(const Int &count) const {
    Int old = add(state, -count);
    emit.branch(getPending(old).eq(count), [&] {
      fenceAfter(emit, MemoryOrder::Acquire, kScope);
      add(state, load(expected) | (int64_t{1} << kPhaseBit));
      return Value();
    });
    return old;
  }

  Int getParity() const { return load(state).lshr(kPhaseBit); }

private:
  Int add(const Address &word, const Int &value) const {
    return emit(simt::AtomicOp::create(emit, simt::AtomicKind::Add, word.space,
                                       word.value, value, kScope));
  }

  Int load(const Address &word) const {
    return emit(simt::LoadOp::create(emit, emit.getI32Type(), word.space,
                                     word.value,
                                     emit.getAttr<simt::ScopeAttr>(kScope),
                                     /*invariant=*/false));
  }

  Emitter &emit;
  Address state;
  Address expected;
};
} // namespace

static Lowered lowerInit(MbarrierInitOp op, Emitter &emit) {
  Mbarrier(op, emit).initialize(op.getCount());
  return {};
}

template <typename OpT>
static Lowered lowerArrive(OpT op, Emitter &emit) {
  if (op.getExpectTx())
    return Lowered::refuse("transaction counts need sm_90; compile the source "
                           "for sm_80 or sm_89");
  Mbarrier barrier(op, emit);
  Int count = op.getCount() ? emit(op.getCount()) : emit.constant(32, 1);
  if constexpr (std::is_same_v<OpT, MbarrierArriveDropOp>)
    barrier.drop(count);
  else
    fenceBefore(emit, op.getOrder().value_or(MemoryOrder::Release), kScope);
  return barrier.arrive(count).zext(64);
}

/// Without `.noinc`, the instruction adds a pending arrival and then arrives,
/// which leaves the count unchanged.
static Lowered lowerCopyArrive(CpAsyncMbarrierArriveOp op, Emitter &emit) {
  simt::AwaitCopiesOp::create(emit, IntegerAttr());
  fenceBefore(emit, MemoryOrder::Release, kScope);
  if (op.getNoinc())
    Mbarrier(op, emit).arrive(emit.constant(32, 1));
  return {};
}

/// `try_wait` may give up at any time, so it need not wait at all.
template <typename OpT>
static Lowered lowerWait(OpT op, Emitter &emit) {
  Int awaited =
      emit(op.getState()).trunc(32).field(op.getParity() ? 0 : kPhaseBit, 1);
  Int isComplete = Mbarrier(op, emit).getParity().ne(awaited);
  fenceAfter(emit, op.getOrder().value_or(MemoryOrder::Acquire), kScope);
  return isComplete;
}

static Lowered lowerPendingCount(MbarrierPendingCountOp op, Emitter &emit) {
  return getPending(emit(op.getState()).trunc(32));
}

void ptx::populateAsyncPatterns(RewritePatternSet &patterns) {
  addLowering(patterns, lowerCpAsync);
  addLowering(patterns, lowerCommit);
  addLowering(patterns, lowerWaitGroup);
  addLowering(patterns, lowerWaitAll);
  addLowering(patterns, lowerInit);
  addLowering(patterns, lowerArrive<MbarrierArriveOp>);
  addLowering(patterns, lowerArrive<MbarrierArriveDropOp>);
  addLowering(patterns, lowerCopyArrive);
  addLowering(patterns, lowerWait<MbarrierTestWaitOp>);
  addLowering(patterns, lowerWait<MbarrierTryWaitOp>);
  addLowering(patterns, lowerPendingCount);
  addNoOps<MbarrierInvalOp>(patterns);
}
