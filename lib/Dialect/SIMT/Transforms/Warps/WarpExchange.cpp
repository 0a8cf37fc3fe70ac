//===- WarpExchange.cpp - Let lanes see their warp's requests -------------===//

#include "WarpExchange.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::simt;
using Variable = CodeBuilder::Variable;

//===----------------------------------------------------------------------===//
// By warp ops
//===----------------------------------------------------------------------===//

Int simt::ballot(CodeBuilder &builder, const Int &predicate) {
  Value vote = predicate;
  return builder.wrap(BallotOp::create(builder, vote, builder.word(-1)));
}

static Int readLane(CodeBuilder &builder, Value value, Value lane) {
  return builder.wrap(ShuffleOp::create(builder, ShuffleMode::Index, value,
                                        lane, builder.word(-1)));
}

static Value getFirstLane(CodeBuilder &builder, Value lanes) {
  return math::CountTrailingZerosOp::create(builder, lanes);
}

/// Takes one iteration for each distinct request, of which there are few.
static Int findPeers(CodeBuilder &builder, const Request &request) {
  Int wait = request.getWait();
  Variable unmatched =
      builder.createVariable(ballot(builder, builder.flag(true)));
  Variable peers = builder.createVariable(builder.word(0));
  builder.doWhile([&]() -> Value {
    Value first = getFirstLane(builder, unmatched.get());
    Int isSameWait = readLane(builder, wait, first).eq(wait);
    Int isSame =
        isSameWait & readLane(builder, request.key, first).eq(request.key);
    Int same = ballot(builder, isSame);
    peers.set(select(isSame, same, peers.get()));
    Int rest = unmatched.get() & ~same;
    unmatched.set(rest);
    return rest.ne(0);
  });
  return peers.get();
}

/// Each iteration goes on to a straggler at an earlier site.
static Int isAheadOfStraggler(CodeBuilder &builder, const Request &request) {
  Int site = request.getSite(), isStraggler = request.has(tag::kIsStraggler);
  Variable earlier = builder.createVariable(ballot(builder, isStraggler));
  Variable earliest = builder.createVariable(site);
  builder.ifThen(earlier.get().ne(0), [&] {
    builder.doWhile([&]() -> Value {
      Int other = readLane(builder, site, getFirstLane(builder, earlier.get()));
      earliest.set(other);
      Int rest = ballot(builder, isStraggler & site.ult(other));
      earlier.set(rest);
      return rest.ne(0);
    });
  });
  return earliest.get().ult(site);
}

WarpView simt::exchangeInSubgroup(CodeBuilder &builder, const Request &request,
                                  SchedulerFeatures features) {
  // What a lane wrote in its turn is visible to the others in theirs.
  WarpBarrierOp::create(builder, builder.word(-1));
  Int none = builder.word(0);
  WarpView view = {ballot(builder, ~request.waitsFor(Wait::Forever)),
                   none,
                   none,
                   none,
                   builder.flag(false),
                   none};
  if (features.meetings || features.stragglers || features.barriers) {
    view.peers = findPeers(builder, request);
    view.votes = ballot(builder, request.has(tag::kVote));
  }
  if (features.barriers)
    view.atBarrier = ballot(builder, request.waitsFor(Wait::Barrier));
  if (features.stragglers)
    view.isAhead = isAheadOfStraggler(builder, request);
  if (features.shuffles)
    view.shuffled = readLane(builder, request.value, request.getSourceLane());
  return view;
}

//===----------------------------------------------------------------------===//
// Through memory
//===----------------------------------------------------------------------===//

void MemoryExchange::publish(const Request &request, const Int &thread) const {
  scratch.store(thread + tags, request.tag);
  scratch.store(thread + keys, request.key);
  if (features.shuffles)
    scratch.store(thread + values, request.value);
}

WarpView MemoryExchange::read(const Request &request, const Int &thread,
                              const Int &numThreads) const {
  Int first = thread & ~(kWarpSize - 1);
  Int numLanes = (numThreads - first).umin(kWarpSize);
  Int ownWait = request.getWait();
  Int ownSite = request.getSite();

  Variable lane = builder.createVariable(builder.word(0));
  Variable live = builder.createVariable(builder.word(0));
  Variable peers = builder.createVariable(builder.word(0));
  Variable votes = builder.createVariable(builder.word(0));
  Variable atBarrier = builder.createVariable(builder.word(0));
  Variable isAhead = builder.createVariable(builder.flag(false));
  builder.doWhile([&]() -> Value {
    Int index = lane.get();
    Int place = first + index;
    Request other = {scratch.load(place + tags), scratch.load(place + keys),
                     builder.word(0)};
    auto note = [&](const Variable &lanes, const Int &holds) {
      Int bit = holds.zext(32) << index;
      lanes.set(lanes.get() | bit);
    };
    note(live, ~other.waitsFor(Wait::Forever));
    Int isSameWait = other.getWait().eq(ownWait);
    note(peers, isSameWait & other.key.eq(request.key));
    note(votes, other.has(tag::kVote));
    if (features.barriers)
      note(atBarrier, other.waitsFor(Wait::Barrier));
    if (features.stragglers) {
      Int isEarlier = other.getSite().ult(ownSite);
      Int holdsBack = isEarlier & other.has(tag::kIsStraggler);
      isAhead.set(isAhead.get() | holdsBack);
    }
    Int next = index + 1;
    lane.set(next);
    return next.ult(numLanes);
  });

  Int shuffled = builder.word(0);
  if (features.shuffles)
    shuffled = scratch.load((first | request.getSourceLane()) + values);
  return {live.get(),      peers.get(),   votes.get(),
          atBarrier.get(), isAhead.get(), shuffled};
}
