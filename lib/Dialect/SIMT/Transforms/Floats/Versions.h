//===- Versions.h - A fast and a slow copy of some ops ----------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_VERSIONS_H
#define PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_VERSIONS_H

#include "PTX/Dialect/SIMT/Analysis/RangeAnalysis.h"
#include "PTX/Support/IntExpr.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::simt {

/// A check rejects magnitudes up to 2^23 times the grain that it ensures, so
/// more than this would fail on ordinary data.
constexpr int kMaxCheckedGrain = -53;

/// Whether a value is too small for its exponent to show that it meets `need`,
/// and not zero.
ptx::Int mayFail(ImplicitLocOpBuilder &builder, const Need &need);
/// The same in one instruction, but it also holds for zero, for NaN, and if
/// `always` does. Takes a single number.
ptx::Int isSuspect(ImplicitLocOpBuilder &builder, const Need &need,
                   const ptx::Int &always);

/// Ends the builder's block with a branch that seldom goes to `rare`.
void branchRarely(ImplicitLocOpBuilder &builder, Value condition, Block *rare,
                  Block *usual, ValueRange usualOperands = {});

/// A loop's hint is on its header's terminator. This puts it back there, after
/// the header has been split.
class HeaderHints {
public:
  explicit HeaderHints(Operation *function);
  HeaderHints(const HeaderHints &) = delete;
  HeaderHints &operator=(const HeaderHints &) = delete;
  ~HeaderHints();

private:
  SmallVector<std::pair<Block *, Attribute>> hints;
};

/// What two versions of some code pass to the block where they meet.
struct Results {
  SmallVector<Value> slow, fast;
};

/// Adds an argument to `join` for each result in `slow` that is used elsewhere,
/// and lets those uses take it. `copies` leads to the fast version.
Results joinResults(Block *slow, const IRMapping &copies, Block *join);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_VERSIONS_H
