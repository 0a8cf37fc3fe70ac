//===- Versions.h - A fast and a slow copy of some ops ----------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_VERSIONS_H
#define PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_VERSIONS_H

#include "PTX/Dialect/SIMT/Analysis/RangeAnalysis.h"
#include "PTX/Support/IntExpr.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::simt {

/// A check looks only at the exponent, so it rejects f32 magnitudes below 2^23
/// times the quantum. With a greater quantum than this, ordinary data would
/// fail.
constexpr int kMaxCheckedQuantum = -53;

/// Emits the check of `precondition`: true if the value is not zero, and too
/// small for its exponent to prove the quantum.
ptx::Int mayFail(ImplicitLocOpBuilder &builder,
                 const Precondition &precondition);
/// Like `mayFail`, for a scalar and in one instruction. It is also true for
/// zero, for NaN, and if `always` is.
ptx::Int mayFailOrIsZero(ImplicitLocOpBuilder &builder,
                         const Precondition &precondition,
                         const ptx::Int &always);

/// Ends the builder's block with a branch that seldom goes to `rare`.
void branchRarely(ImplicitLocOpBuilder &builder, Value condition, Block *rare,
                  Block *usual, ValueRange usualOperands = {});

/// Keeps each loop's `no_unroll` hint on the terminator of its header while
/// blocks are split: the constructor removes the hints, and the destructor puts
/// them back.
class HeaderHints {
public:
  explicit HeaderHints(Operation *function);
  HeaderHints(const HeaderHints &) = delete;
  HeaderHints &operator=(const HeaderHints &) = delete;
  ~HeaderHints();

private:
  SmallVector<Block *> headers;
};

/// The values that the slow and the fast version pass to their join block.
struct Results {
  SmallVector<Value> slow, fast;
};

/// Adds an argument to `join` for each result in `slow` that is used outside
/// it, and redirects those uses to it. `copies` maps the slow version to the
/// fast.
Results joinResults(Block *slow, const IRMapping &copies, Block *join);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_VERSIONS_H
