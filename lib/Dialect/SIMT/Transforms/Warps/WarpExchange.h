//===- WarpExchange.h - Let lanes see their warp's requests -----*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_WARPS_WARPEXCHANGE_H
#define PTX_DIALECT_SIMT_TRANSFORMS_WARPS_WARPEXCHANGE_H

#include "Requests.h"
#include "Utils/Scratch.h"

namespace mlir::simt {

/// What a thread sees of the requests of its warp. The first four are masks of
/// lanes.
struct WarpView {
  Int live;
  /// Those with the same wait and key.
  Int peers;
  Int votes;
  Int atBarrier;
  /// Whether some straggler is at an earlier site.
  Int isAhead;
  /// The value of the request's source lane.
  Int shuffled;
};

/// Exchanges requests by the target's own warp ops. Every thread of the warp
/// must be here.
WarpView exchangeInSubgroup(CodeBuilder &builder, const Request &request,
                            SchedulerFeatures features);

/// Exchanges requests through scratch memory, which has all threads' tags, then
/// their keys, then their values. A real barrier must part the two steps.
class MemoryExchange {
public:
  /// `capacity` is the most threads in a block, rounded up to whole warps.
  MemoryExchange(CodeBuilder &builder, const Scratch &scratch,
                 unsigned firstWord, unsigned capacity,
                 SchedulerFeatures features)
      : builder(builder), scratch(scratch), tags(firstWord),
        keys(tags + capacity), values(keys + capacity), features(features) {}

  static unsigned getNumWords(unsigned capacity, SchedulerFeatures features) {
    return capacity * (features.shuffles ? 3 : 2);
  }

  void publish(const Request &request, const Int &thread) const;
  WarpView read(const Request &request, const Int &thread,
                const Int &numThreads) const;

private:
  CodeBuilder &builder;
  const Scratch &scratch;
  unsigned tags, keys, values;
  SchedulerFeatures features;
};

/// The lanes of the warp for which `predicate` holds.
Int ballot(CodeBuilder &builder, const Int &predicate);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_WARPS_WARPEXCHANGE_H
