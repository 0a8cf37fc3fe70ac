//===- Requests.h - What threads tell the scheduler -------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_WARPS_REQUESTS_H
#define PTX_DIALECT_SIMT_TRANSFORMS_WARPS_REQUESTS_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"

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

/// What a suspended thread asks for, as words.
struct Request {
  Int getWait() const { return tag.field(0, tag::kWaitBits); }
  Int getSite() const { return tag.lshr(tag::kSiteShift); }
  Int waitsFor(Wait wait) const {
    return getWait().eq(llvm::to_underlying(wait));
  }
  Int has(unsigned flag) const { return (tag & flag).ne(0); }
  Int getSourceLane() const {
    return tag.field(tag::kSourceLaneShift, tag::kSourceLaneBits);
  }

  Int tag;
  Int key;
  Int value;
};

/// What a kernel asks of the scheduler. The code for the rest is left out.
struct SchedulerFeatures {
  /// Some op waits for the lanes of a mask.
  bool meetings = false;
  bool shuffles = false;
  bool stragglers = false;
  bool barriers = false;
  /// Some barrier has a thread count.
  bool countedBarriers = false;
  bool spinning = false;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_WARPS_REQUESTS_H
