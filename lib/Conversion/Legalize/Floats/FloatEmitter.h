//===- FloatEmitter.h - Exact floats for one target -------------*- C++ -*-===//

#ifndef PTX_CONVERSION_LEGALIZE_FLOATS_FLOATEMITTER_H
#define PTX_CONVERSION_LEGALIZE_FLOATS_FLOATEMITTER_H

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Dialect/SIMT/IR/TargetDescription.h"
#include "PTX/Support/FloatBits.h"
#include "SoftwareLibrary.h"

namespace mlir::simt {

using ptx::FloatBits;
using ptx::FloatFormat;
using ptx::Int;

enum class Arithmetic : uint8_t { Add, Mul, Fma, Div, Sqrt };

/// The attributes of an exactly rounded op.
struct Modifiers {
  Rounding rounding = Rounding::Nearest;
  bool ftz = false;
  bool contract = false;
};

/// Emits, before one op, what its meaning takes on the target. Each public
/// method has the meaning of the op that it is named after, and may split the
/// block.
class FloatEmitter {
public:
  FloatEmitter(Operation *op, const TargetDescription &target,
               SoftwareLibrary &library, bool mayFlushF32)
      : builder(op->getLoc(), op), target(target), library(library),
        mayFlushF32(mayFlushF32) {}

  Value arithmetic(Arithmetic kind, ValueRange operands,
                   Modifiers modifiers = {});

  Value compare(arith::CmpFPredicate predicate, Value lhs, Value rhs);
  Value extremum(Value lhs, Value rhs, bool isMax);
  Value negate(Value value);
  Value absolute(Value value);
  Value flush(Value value);

  Value convert(Value value, Type type, Rounding rounding = Rounding::Nearest,
                bool finite = false);
  Value roundToWhole(Value value, Rounding rounding);
  Value intToFloat(Value value, Type type, Rounding rounding, bool isSigned);
  Value floatToInt(Value value, unsigned width, Rounding rounding,
                   bool isSigned);

  Value approximate(Function function, Value value, bool ftz);
  Value approximateDiv(Value lhs, Value rhs, bool ftz, bool fullRange);

  /// Whether the device's own fma does for `op`, but for flushing.
  bool onlyLacksSubnormals(FmaOp op) const;

private:
  /// A result that is right unless `isDoubtful`.
  struct Attempt {
    Value result;
    Int isDoubtful;
  };

  /// Whether a field of the target description includes `type`.
  static bool has(uint32_t widths, Type type);
  /// Whether subnormals of `type` need no care, given a `subnormal` field.
  bool keeps(uint32_t widths, Type type) const {
    return has(widths, type) || mayFlush(type);
  }
  bool mayFlush(Type type) const { return mayFlushF32 && type.isF32(); }
  /// Whether the device's own operation is right but for subnormals.
  bool rounds(Arithmetic kind, Type type) const;
  /// Whether the device's own operation is right.
  bool isExact(Arithmetic kind, Type type) const;

  FloatBits inspect(Value value) { return {builder, value}; }
  Value constantLike(Value value, double constant) {
    return ptx::createFloat(builder, value.getType(), constant);
  }
  Value choose(Value condition, Value ifTrue, Value ifFalse) {
    return builder.createOrFold<arith::SelectOp>(condition, ifTrue, ifFalse);
  }
  /// The device's own operations.
  template <typename OpT, typename... Args>
  Value native(Args... arguments) {
    return OpT::create(builder, arguments...);
  }
  Int nativeCompare(arith::CmpFPredicate predicate, Value lhs, Value rhs) {
    return {builder, native<arith::CmpFOp>(predicate, lhs, rhs)};
  }

  /// Calls a function of the library for floats of `type`.
  Value call(StringRef name, Type type, ValueRange arguments);
  /// Calls integer code that rounds a result of `type`.
  Value callRounding(StringRef name, Type type, SmallVector<Value> arguments,
                     Rounding rounding);
  /// Branches to what `slowPath` emits if the attempt is doubtful.
  Value confirm(const Attempt &attempt, function_ref<Value()> slowPath);

  Value nativeArithmetic(Arithmetic kind, ValueRange operands,
                         bool contract = false);
  Value withZero(Arithmetic kind, Value value, Value zero, Rounding rounding);
  Value softwareArithmetic(Arithmetic kind, ValueRange operands,
                           Rounding rounding);
  Value narrowArithmetic(Arithmetic kind, ValueRange operands,
                         Rounding rounding);
  Value nearestArithmetic(Arithmetic kind, ValueRange operands);
  SmallVector<Value> getFmaOperands(Arithmetic kind, ValueRange operands,
                                    Rounding rounding);
  Int mayUnderflow(Arithmetic kind, ValueRange operands);
  Attempt attemptDirected(Arithmetic kind, ValueRange operands,
                          Rounding rounding);
  Value directedThroughF64(ValueRange operands, Rounding rounding);
  Value getSumError(Value a, Value b, Value sum);
  Value stepToward(Value nearest, const Int &isNegative, Value error,
                   Rounding rounding);
  Attempt attemptDiv(Value dividend, Value divisor);
  Attempt attemptSqrt(Value radicand);
  Int exceedsError(Value result, Value residual, Value slope, int ulpExponent);

  Value widen(Value value, Type type);
  Value nativeNarrow(Value value, Type type);
  Value narrow(Value value, Type type, Rounding rounding, bool finite);

  Value fastFunction(Function function, Value value);
  Value exp2WithSubnormals(Value value);

  ImplicitLocOpBuilder builder;
  const TargetDescription &target;
  SoftwareLibrary &library;
  bool mayFlushF32;
};

} // namespace mlir::simt

#endif // PTX_CONVERSION_LEGALIZE_FLOATS_FLOATEMITTER_H
