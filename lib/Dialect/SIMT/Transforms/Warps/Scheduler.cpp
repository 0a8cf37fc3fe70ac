//===- Scheduler.cpp - Decides which threads may go on --------------------===//
//
// Real barriers cut a round into phases, and a word of scratch memory is never
// read and written in the same one:
//
//   1. run, and publish the request     (a finished barrier's counter is reset)
//   2. read the warp's requests; add to the block's counters
//   3. read the counters
//
//===----------------------------------------------------------------------===//

#include "Scheduler.h"

#include "PTX/Dialect/SIMT/IR/StatusBuffer.h"
#include "Utils/Faults.h"
#include "Utils/PassDetail.h"

using namespace mlir;
using namespace mlir::simt;

/// The words of scratch memory. After the counters come all threads' tags, then
/// their keys, then their values.
constexpr unsigned kLastProgress = 0;
constexpr unsigned kExitedWarps = 1;
constexpr unsigned kCounters = 2;
constexpr unsigned kNumBarriers = 16;
constexpr unsigned kTags = kCounters + kNumBarriers;

/// A barrier's counter holds the warps that have arrived, those of them that
/// wait, and the threads whose predicate holds.
constexpr unsigned kWarpCountBits = 8;
constexpr unsigned kWaitersShift = 8;
constexpr unsigned kVotesShift = 16;

/// A straggler that spins may be waiting for a lane that is ahead of it, so it
/// is ignored in one round out of this many.
constexpr unsigned kPatience = 64;

static Int getWait(const Int &tag) { return tag.field(0, tag::kWaitBits); }
static Int getSite(const Int &tag) { return tag.lshr(tag::kSiteShift); }

static Int isWait(const Int &tag, Wait wait) {
  return getWait(tag).eq(llvm::to_underlying(wait));
}

Int Scheduler::Round::waitsFor(Wait wait) const { return isWait(tag, wait); }

Scheduler::Scheduler(CodeBuilder &builder, func::FuncOp kernel,
                     SymbolTable &symbols, SchedulerFeatures features)
    : builder(builder), features(features),
      capacity(getMaxWarps(kernel) * kWarpSize),
      scratch(builder, kernel, symbols,
              kTags + (capacity * (features.shuffles ? 3 : 2))),
      thread(builder.wrap(ThreadIndexOp::create(builder))),
      numThreads(getNumThreads(builder, getKernelAttr(kernel))),
      request{builder.createVariable(builder.word(0)),
              builder.createVariable(builder.word(0)),
              builder.createVariable(builder.word(0))},
      result(builder.createVariable(builder.word(0))),
      isReleased(builder.createVariable(builder.flag(true))),
      roundNumber(builder.createVariable(builder.word(0))),
      hasArrived(builder.createVariable(builder.flag(false))),
      hasWarpExited(builder.createVariable(builder.flag(false))) {}

void Scheduler::emitLoop(function_ref<void(Value)> run) {
  builder.ifThen(thread.eq(0), [&] {
    for (unsigned word : llvm::seq(features.barriers ? kTags : kCounters))
      scratch.store(builder.word(word), builder.word(0));
  });
  builder.doWhile([&] {
    builder.ifThen(isReleased.get(), [&] { run(getSite(request.tag.get())); });
    return emitExchange();
  });
  builder.ifThen(~hasWarpExited.get(),
                 [&] { recordFault(builder, Fault::Deadlock); });
}

/// Returns whether the block needs another round.
Value Scheduler::emitExchange() {
  Round round{roundNumber.get() + 1, isReleased.get(), request.tag.get(),
              request.key.get(), request.value.get()};
  roundNumber.set(round.number);
  publish(round);
  BarrierOp::create(builder);

  recordProgress(round);
  isReleased.set(0);
  Int isWarpWaiting = hasArrived.get();
  builder.ifThen(~(isWarpWaiting | hasWarpExited.get()),
                 [&] { resolveInWarp(round); });
  BarrierOp::create(builder);

  Int numWarps = (numThreads + (kWarpSize - 1)).lshr(llvm::Log2_32(kWarpSize));
  Int liveWarps = numWarps - scratch.load(builder.word(kExitedWarps));
  // After a round in which nobody ran, stale stragglers are left behind. A
  // second one means that nobody ever will.
  Int idleRounds = round.number - scratch.load(builder.word(kLastProgress));
  if (features.barriers)
    resolveBarrier(round, numWarps, liveWarps);
  Int isLive = liveWarps.ne(0);
  return isLive & idleRounds.ult(2);
}

void Scheduler::publish(const Round &round) {
  Int tag = round.tag;
  if (features.stragglers) {
    // A lane that is stuck at a warp op may be waiting for one that is ahead.
    Int isMoving = round.hasRun & ~round.waitsFor(Wait::Forever);
    isMoving = isMoving & ~round.waitsFor(Wait::Barrier);
    Int isStraggler = isMoving | round.waitsFor(Wait::Stragglers);
    if (features.spinning) {
      Int isPatient = (round.number & (kPatience - 1)).ne(0);
      isStraggler = isStraggler & (isPatient | ~round.has(tag::kMaySpin));
    }
    tag = tag | select(isStraggler, tag::kIsStraggler, 0);
  }
  scratch.store(thread + kTags, tag);
  scratch.store(thread + (kTags + capacity), round.key);
  if (features.shuffles)
    scratch.store(thread + (kTags + (2 * capacity)), round.value);
}

void Scheduler::recordProgress(const Round &round) {
  Int isProgress = round.hasRun;
  if (features.spinning && hasStatusBuffer(builder.getFunction())) {
    // The thread that a spinning one waits for may have trapped.
    Int error = builder.load(Space::Global, getStatus(builder) + status::kError,
                             32, Scope::Device);
    Int isHealthy = error.eq(0);
    isProgress = isProgress & (isHealthy | ~round.has(tag::kMaySpin));
  }
  builder.ifThen(isProgress, [&] {
    scratch.store(builder.word(kLastProgress), round.number, Scope::Block);
  });
}

//===----------------------------------------------------------------------===//
// Within a warp
//===----------------------------------------------------------------------===//

Scheduler::WarpView Scheduler::scanWarp(const Round &round) {
  Int first = thread & ~(kWarpSize - 1);
  Int numLanes = (numThreads - first).umin(kWarpSize);
  Int ownWait = getWait(round.tag);
  Int ownSite = getSite(round.tag);

  Variable lane = builder.createVariable(builder.word(0));
  Variable live = builder.createVariable(builder.word(0));
  Variable peers = builder.createVariable(builder.word(0));
  Variable votes = builder.createVariable(builder.word(0));
  Variable atBarrier = builder.createVariable(builder.word(0));
  Variable isAhead = builder.createVariable(builder.flag(false));
  builder.doWhile([&]() -> Value {
    Int index = lane.get();
    Int other = first + index;
    Int tag = scratch.load(other + kTags);
    Int key = scratch.load(other + (kTags + capacity));
    auto note = [&](const Variable &lanes, const Int &holds) {
      Int bit = holds.zext(32) << index;
      lanes.set(lanes.get() | bit);
    };

    note(live, ~isWait(tag, Wait::Forever));
    Int isSameWait = getWait(tag).eq(ownWait);
    note(peers, isSameWait & key.eq(round.key));
    note(votes, (tag & tag::kVote).ne(0));
    if (features.barriers)
      note(atBarrier, isWait(tag, Wait::Barrier));
    if (features.stragglers) {
      Int isEarlier = getSite(tag).ult(ownSite);
      Int holdsBack = isEarlier & (tag & tag::kIsStraggler).ne(0);
      isAhead.set(isAhead.get() | holdsBack);
    }
    Int next = index + 1;
    lane.set(next);
    return next.ult(numLanes);
  });
  return {live.get(), peers.get(), votes.get(), atBarrier.get(), isAhead.get()};
}

void Scheduler::resolveInWarp(const Round &round) {
  WarpView warp = scanWarp(round);

  // A lane at a barrier cannot come, as the barrier waits for its whole warp.
  Int missing = round.key & warp.live;
  missing = missing & ~(warp.peers | warp.atBarrier);
  Int isComplete = missing.eq(0);
  Int isGranted = isComplete & round.waitsFor(Wait::Lanes);
  isGranted = isGranted | round.waitsFor(Wait::Nothing);
  if (features.stragglers) {
    Int isLast = ~warp.isAhead;
    isGranted = isGranted | (isLast & round.waitsFor(Wait::Stragglers));
  }
  isReleased.set(isGranted);

  Int answer = warp.votes & warp.peers;
  if (features.shuffles) {
    Int lane = round.tag.field(tag::kSourceLaneShift, tag::kSourceLaneBits);
    Int source = (thread & ~(kWarpSize - 1)) | lane;
    Int value = scratch.load(source + (kTags + (2 * capacity)));
    answer = select(round.has(tag::kShuffles), value, answer);
  }
  result.set(answer);

  Int isOver = warp.live.eq(0);
  hasWarpExited.set(isOver);
  builder.ifThen(isOver & (thread & (kWarpSize - 1)).eq(0), [&] {
    scratch.add(builder.word(kExitedWarps), builder.word(1));
  });
  if (features.barriers)
    arriveAtBarrier(round, warp);
}

//===----------------------------------------------------------------------===//
// Barriers
//===----------------------------------------------------------------------===//

Int Scheduler::getCounter(const Round &round) {
  return (round.key & (kNumBarriers - 1)) + kCounters;
}

/// As in hardware, a warp arrives as one, when all its live lanes have.
void Scheduler::arriveAtBarrier(const Round &round, const WarpView &warp) {
  Int isWhole = warp.peers.eq(warp.live);
  Int arrives = isWhole & round.waitsFor(Wait::Barrier);
  hasArrived.set(arrives);

  Int lowerLanes = (builder.word(1) << (thread & (kWarpSize - 1))) - 1;
  builder.ifThen(arrives & (warp.live & lowerLanes).eq(0), [&] {
    Int counts = warp.votes.countOnes() << kVotesShift;
    counts = counts |
             select(round.has(tag::kOnlyArrives), 1, 1 | (1 << kWaitersShift));
    scratch.add(getCounter(round), counts);
  });
}

void Scheduler::resolveBarrier(const Round &round, const Int &numWarps,
                               const Int &liveWarps) {
  Int counter = getCounter(round);
  Int counts = scratch.load(counter);
  Int isPresent = hasArrived.get();
  Int expected = round.value.umin(numWarps);
  Int hasEnough = ~counts.field(0, kWarpCountBits).ult(expected);
  Int hasAllLive = counts.field(kWaitersShift, kWarpCountBits).eq(liveWarps);
  Int isComplete = isPresent & (hasEnough | hasAllLive);
  Int leaves = isComplete | (isPresent & round.has(tag::kOnlyArrives));

  isReleased.set(isReleased.get() | leaves);
  hasArrived.set(isPresent & ~leaves);
  Int votes = counts.lshr(kVotesShift);
  result.set(select(isPresent, votes, result.get()));
  BarrierOp::create(builder);
  builder.ifThen(isComplete, [&] {
    scratch.store(counter, builder.word(0), Scope::Block);
  });
}
