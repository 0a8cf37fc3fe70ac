//===- Lowering.h - What every lowering uses --------------------*- C++ -*-===//
//
// A lowering is a function from an op to the values that replace it:
//
//   static Lowered lowerCnot(CnotOp op, Emitter &emit) {
//     Int a = emit(op.getA());
//     return a.eq(0).zext(a.getWidth());
//   }
//   addLowering(patterns, lowerCnot);
//
//===----------------------------------------------------------------------===//

#ifndef PTX_CONVERSION_PTXTOCORE_LOWERING_H
#define PTX_CONVERSION_PTXTOCORE_LOWERING_H

#include "PTX/Dialect/PTX/IR/DataTypes.h"
#include "PTX/Support/ValueBuilder.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::ptx {

/// The values that replace an op's results, or the reason why there are none.
class Lowered {
public:
  /// For an op without results.
  Lowered() = default;
  Lowered(Value result) : results({result}) {}
  Lowered(const Int &result) : Lowered(result.getValue()) {}
  /// Values beyond the op's results are dropped, which suits optional results.
  Lowered(std::initializer_list<Value> results) : results(results) {}
  template <typename OpT,
            typename = std::enable_if_t<std::is_base_of_v<OpState, OpT>>>
  Lowered(OpT op) : results(op->getResults()) {}

  /// `reason` completes the sentence "cannot compile 'X': ...".
  static Lowered refuse(const Twine &reason) {
    Lowered lowered;
    lowered.refusal = reason.str();
    return lowered;
  }

  ArrayRef<Value> getResults() const { return results; }
  /// Empty on success.
  StringRef getRefusal() const { return refusal; }

private:
  SmallVector<Value, 2> results;
  std::string refusal;
};

/// A builder at the op being lowered.
class Emitter : public ValueBuilder {
public:
  using ValueBuilder::ValueBuilder;

  /// The bits of a value of at most 64 bits, whatever its type.
  Int operator()(Value value);
  Int laneId();
  /// The word `value` of another lane, when the whole warp takes part.
  Int shuffle(Value value, const Int &lane);

  /// Runs `ifTrue` or `ifFalse`, and gives what that returns. Without
  /// `ifFalse`, `ifTrue` returns null.
  Value branch(const Int &condition, function_ref<Value()> ifTrue,
               function_ref<Value()> ifFalse = nullptr);
};

namespace detail {
void addLowering(RewritePatternSet &patterns, StringRef opName,
                 std::function<bool(Operation *)> applies,
                 std::function<Lowered(Operation *, Emitter &)> lower);
} // namespace detail

/// Lowers the ops of type `OpT`, or only those for which `applies` holds.
template <typename OpT>
void addLowering(RewritePatternSet &patterns, Lowered (*lower)(OpT, Emitter &),
                 llvm::type_identity_t<bool (*)(OpT)> applies = nullptr) {
  detail::addLowering(
      patterns, OpT::getOperationName(),
      [applies](Operation *op) { return !applies || applies(cast<OpT>(op)); },
      [lower](Operation *op, Emitter &emit) {
        return lower(cast<OpT>(op), emit);
      });
}

/// Drops the ops of these types, which have no results and change nothing.
template <typename... OpTs>
void addNoOps(RewritePatternSet &patterns) {
  (addLowering<OpTs>(patterns, [](OpTs, Emitter &) { return Lowered(); }), ...);
}

} // namespace mlir::ptx

#endif // PTX_CONVERSION_PTXTOCORE_LOWERING_H
