//===- Scheduler.h - Decides which threads may go on ------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_WARPS_SCHEDULER_H
#define PTX_DIALECT_SIMT_TRANSFORMS_WARPS_SCHEDULER_H

#include "Utils/Scratch.h"

namespace mlir::simt {

/// What a suspended thread waits for.
enum class Wait : uint8_t {
  /// It has exited.
  Forever,
  /// It only lets the others run.
  Nothing,
  /// The lanes of the mask `key`, each with the same mask.
  Lanes,
  /// The lanes at earlier sites, which a real warp would have waited for.
  Stragglers,
  /// Barrier number `key`, for `value` warps or all that have not exited.
  Barrier
};

/// The parts of a request's tag.
namespace tag {
constexpr unsigned kWaitBits = 3;
/// The thread's predicate, for a ballot or a barrier's count.
constexpr unsigned kVote = 1U << 3;
/// The result is the `value` of the source lane, not the ballot.
constexpr unsigned kShuffles = 1U << 4;
/// At a barrier, the thread waits for its own warp only.
constexpr unsigned kOnlyArrives = 1U << 5;
/// The site is in a loop that may wait for another thread.
constexpr unsigned kMaySpin = 1U << 6;
/// Set by the scheduler: lanes at later sites should wait for this one.
constexpr unsigned kIsStraggler = 1U << 7;
constexpr unsigned kSourceLaneShift = 8;
constexpr unsigned kSourceLaneBits = 5;
/// The number of the place where the thread goes on, in program order.
constexpr unsigned kSiteShift = 13;
constexpr unsigned kSiteBits = 32 - kSiteShift;
} // namespace tag

/// What a kernel asks of the scheduler. The code for the rest is left out.
struct SchedulerFeatures {
  bool shuffles = false;
  bool stragglers = false;
  bool barriers = false;
  bool spinning = false;
};

/// Writes the loop in which all threads of a block take turns. In each round
/// the released threads run until they have set a new request; then all threads
/// publish theirs, meet at a real barrier, and work out whether it is granted.
class Scheduler {
public:
  using Variable = CodeBuilder::Variable;

  struct Request {
    Variable tag;
    Variable key;
    Variable value;
  };

  /// Prepares the scheduler at the builder's insertion point. Every thread will
  /// start at site 0.
  Scheduler(CodeBuilder &builder, func::FuncOp kernel, SymbolTable &symbols,
            SchedulerFeatures features);

  const Request &getRequest() const { return request; }
  /// What the op that a thread waited at gives.
  const Variable &getResult() const { return result; }

  /// Writes the loop. `run` writes a released thread's turn.
  void emitLoop(function_ref<void(Value site)> run);

private:
  /// What a thread sees of its warp, as masks of lanes.
  struct WarpView {
    Int live;
    /// Those with the same wait and key.
    Int peers;
    Int votes;
    Int atBarrier;
    /// Whether some straggler is at an earlier site.
    Int isAhead;
  };

  /// The state of one round.
  struct Round {
    Int number;
    Int hasRun;
    Int tag;
    Int key;
    Int value;

    Int waitsFor(Wait wait) const;
    Int has(unsigned flag) const { return (tag & flag).ne(0); }
  };

  Value emitExchange();
  void publish(const Round &round);
  WarpView scanWarp(const Round &round);
  void resolveInWarp(const Round &round);
  void arriveAtBarrier(const Round &round, const WarpView &warp);
  void resolveBarrier(const Round &round, const Int &numWarps,
                      const Int &liveWarps);
  void recordProgress(const Round &round);
  Int getCounter(const Round &round);

  CodeBuilder &builder;
  SchedulerFeatures features;
  /// The most threads in a block, rounded up to whole warps.
  unsigned capacity;
  Scratch scratch;
  Int thread;
  Int numThreads;

  Request request;
  Variable result;
  Variable isReleased;
  Variable roundNumber;
  /// Both hold for all live lanes of a warp or for none.
  Variable hasArrived;
  Variable hasWarpExited;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_WARPS_SCHEDULER_H
