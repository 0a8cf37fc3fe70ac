//===- ExpandProducts.cpp - Emulate MMAs and dot products -----------------===//

#include "PTX/Dialect/SIMT/IR/MatrixUnit.h"
#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Dialect/SIMT/IR/TargetDescription.h"
#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "PTX/Support/IntExpr.h"
#include "PTX/Support/Remarks.h"
#include "Utils/PassDetail.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"

namespace mlir::simt {
#define GEN_PASS_DEF_EXPANDPRODUCTSPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;
using ptx::Int;

/// A quad is the four lanes that hold one row of A, or one column of B.
constexpr int64_t kQuad = 4;

/// `sum` plus the products of the `width`-bit fields of two words.
static Int addFieldProducts(Int sum, unsigned width, const Int &lhs,
                            bool lhsSigned, const Int &rhs, bool rhsSigned) {
  for (unsigned first = 0; first < 32; first += width) {
    Int factor = lhs.field(first, width, lhsSigned);
    sum = sum + factor * rhs.field(first, width, rhsSigned);
  }
  return sum;
}

static void expand(Dot4Op op) {
  ptx::remarkEmulation(op.getLoc(), "the target has no integer dot product");
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  op.replaceAllUsesWith(
      addFieldProducts({builder, op.getAddend()}, 8, {builder, op.getLhs()},
                       op.getLhsSigned(), {builder, op.getRhs()},
                       op.getRhsSigned())
          .getValue());
  op.erase();
}

static bool isSigned(MatrixElement element) {
  return element == MatrixElement::S8 || element == MatrixElement::S4;
}

namespace {
/// Emulates an MMA with shuffles. Each lane fetches the rows of A and the
/// columns of B that its own elements of the accumulator need.
class MmaExpansion {
public:
  explicit MmaExpansion(MmaOp op)
      : op(op), builder(op.getLoc(), op),
        isInteger(op.getDType() == MatrixElement::S32) {}

  void run() {
    SmallVector<Value> accumulators = getInitialAccumulators();
    // Only f64 fixes the order of the sum; the others can share one loop.
    unsigned slices = op.getB().size();
    unsigned step = op.getDType() == MatrixElement::F64 ? 1 : slices;
    for (unsigned first = 0; first < slices; first += step)
      accumulators = loopOverQuad(accumulators, first, step);
    op->replaceAllUsesWith(getResults(accumulators));
    op.erase();
  }

private:
  Int bits(Value value) {
    return {builder, cast(value, builder.getIntegerType(
                                     value.getType().getIntOrFloatBitWidth()))};
  }

  Value cast(Value value, Type type) {
    return builder.createOrFold<arith::BitcastOp>(type, value);
  }

  /// The floats in a register, as f32 or f64.
  SmallVector<Value> widen(Value packed, MatrixElement element) {
    constexpr int64_t kTF32Bits = ~0x1fff;
    Type single = builder.getF32Type(), narrow;
    unsigned width = MmaOp::getWidth(element);
    if (element == MatrixElement::TF32)
      return {cast(bits(packed) & kTF32Bits, single)};
    if (element == MatrixElement::BF16)
      return {cast(bits(packed) << 16, single),
              cast(bits(packed) & ~0xffff, single)};
    if (width >= 32)
      return {packed};
    if (element == MatrixElement::F16)
      narrow = builder.getF16Type();
    else if (element == MatrixElement::E4M3)
      narrow = builder.getType<Float8E4M3FNType>();
    else
      narrow = builder.getType<Float8E5M2Type>();
    SmallVector<Value> values;
    for (unsigned first = 0; first < 32; first += width)
      values.push_back(FConvertOp::create(
          builder, single,
          cast(bits(packed).lshr(first).trunc(width), narrow)));
    return values;
  }

  /// An integer accumulator starts at zero, so that only adding `c` can
  /// overflow.
  SmallVector<Value> getInitialAccumulators() {
    if (isInteger)
      return SmallVector<Value>(op.getC().size(), Int(builder, 32, 0));
    SmallVector<Value> accumulators;
    for (Value packed : op.getC())
      accumulators.append(widen(packed, op.getCType()));
    return accumulators;
  }

  SmallVector<Value> getResults(ArrayRef<Value> accumulators) {
    SmallVector<Value> results;
    if (isInteger) {
      unsigned width = op.getSaturate() ? 64 : 32;
      for (auto [sum, c] : llvm::zip_equal(accumulators, op.getC())) {
        Int total = bits(sum).sext(width);
        total = total + bits(c).sext(width);
        results.push_back(op.getSaturate()
                              ? total.saturate(32, /*isSigned=*/true).trunc(32)
                              : total);
      }
      return results;
    }
    if (op.getDType() != MatrixElement::F16)
      return llvm::to_vector(accumulators);
    auto toHalf = [&](Value sum) {
      return bits(FConvertOp::create(builder, builder.getF16Type(), sum))
          .zext(32);
    };
    for (size_t index = 0; index < accumulators.size(); index += 2) {
      Int low = toHalf(accumulators[index]);
      results.push_back(low | (toHalf(accumulators[index + 1]) << 16));
    }
    return results;
  }

  Value shuffle(Value value, const Int &lane) {
    Int source = bits(value), result = source.like(0);
    for (unsigned first = 0; first < source.getWidth(); first += 32) {
      Value word =
          ShuffleOp::create(builder, ShuffleMode::Index,
                            source.lshr(first).trunc(32), lane, lane.like(-1));
      result = result.withField(first, 32, bits(word));
    }
    return cast(result, value.getType());
  }

  Value addIntegerProducts(Value sum, Value a, Value b) {
    bool aSigned = isSigned(op.getAType()), bSigned = isSigned(op.getBType());
    unsigned width = MmaOp::getWidth(op.getAType());
    if (width == 8)
      return Dot4Op::create(builder, a, b, sum, aSigned, bSigned);
    if (width == 4)
      return addFieldProducts(bits(sum), width, bits(a), aSigned, bits(b),
                              bSigned);
    return bits(sum) +
           (op.getExclusive() ? bits(a) ^ bits(b) : bits(a) & bits(b))
               .countOnes();
  }

  Value addProduct(Value sum, Value a, Value b) {
    if (isInteger)
      return addIntegerProducts(sum, a, b);
    if (sum.getType().isF64())
      return FmaOp::create(builder, a, b, sum, op.getRounding());
    // The product is exact, so it makes no difference whether the device fuses.
    return math::FmaOp::create(builder, a, b, sum,
                               arith::FastMathFlags::contract);
  }

  /// Adds the products of one slice, given as a register for each of this
  /// lane's rows and then for each of its two columns.
  void addSlice(MutableArrayRef<Value> accumulators,
                ArrayRef<Value> registers) {
    unsigned rows = op.getRowTiles();
    SmallVector<SmallVector<Value>, 4> elements;
    for (auto [index, packed] : llvm::enumerate(registers))
      elements.push_back(
          isInteger
              ? SmallVector<Value>{packed}
              : widen(packed, index < rows ? op.getAType() : op.getBType()));
    for (auto [index, sum] : llvm::enumerate(accumulators))
      for (auto [a, b] :
           llvm::zip_equal(elements[index / 2], elements[rows + index % 2]))
        sum = addProduct(sum, a, b);
  }

  /// Adds the products of the elements that lane `quadLane` of each quad holds,
  /// for `count` slices of `k` from slice `first` on.
  void addQuadLane(MutableArrayRef<Value> accumulators, const Int &quadLane,
                   unsigned first, unsigned count) {
    Int lane(builder, LaneIdOp::create(builder));
    Int rowLane = (lane & -kQuad) | quadLane;
    Int columnLane = ((lane & (kQuad - 1)) * (2 * kQuad)) | quadLane;
    Int nextColumnLane = columnLane | kQuad;
    // Shuffles stay together: an emulated warp waits once for all of them.
    unsigned rows = op.getRowTiles();
    SmallVector<Value> fetched;
    for (unsigned slice : llvm::seq(first, first + count)) {
      for (Value a : op.getA().slice(slice * rows, rows))
        fetched.push_back(shuffle(a, rowLane));
      fetched.push_back(shuffle(op.getB()[slice], columnLane));
      fetched.push_back(shuffle(op.getB()[slice], nextColumnLane));
    }
    for (size_t start = 0; start < fetched.size(); start += rows + 2)
      addSlice(accumulators, ArrayRef(fetched).slice(start, rows + 2));
  }

  /// A loop keeps the code small, and drivers unroll it if that pays.
  SmallVector<Value> loopOverQuad(ArrayRef<Value> initial, unsigned first,
                                  unsigned count) {
    SmallVector<Value> state(initial);
    state.push_back(Int(builder, 32, 0));
    Block *before = op->getBlock();
    Block *after = before->splitBlock(op);
    Block *body =
        builder.createBlock(after, ValueRange(state).getTypes(),
                            SmallVector<Location>(state.size(), op.getLoc()));
    builder.setInsertionPointToEnd(before);
    cf::BranchOp::create(builder, body, state);

    builder.setInsertionPointToEnd(body);
    state.assign(body->args_begin(), body->args_end());
    Int quadLane = bits(state.back());
    addQuadLane(MutableArrayRef(state).drop_back(), quadLane, first, count);
    state.back() = quadLane + 1;
    cf::CondBranchOp::create(builder, bits(state.back()).ult(kQuad), body,
                             state, after, ValueRange());
    builder.setInsertionPoint(op);
    state.pop_back();
    return state;
  }

  MmaOp op;
  ImplicitLocOpBuilder builder;
  bool isInteger;
};
} // namespace

void simt::expandProducts(func::FuncOp function,
                          function_ref<std::string(MmaOp)> getReason) {
  SmallVector<MmaOp> mmas;
  for (MmaOp op : function.getOps<MmaOp>()) {
    if (std::string reason = getReason(op); !reason.empty()) {
      if (!kStandbyAttr.isOn(op))
        ptx::remarkEmulation(op.getLoc(), reason);
      mmas.push_back(op);
    }
  }
  // From the end, so that each split moves only a few ops.
  for (MmaOp op : llvm::reverse(mmas))
    MmaExpansion(op).run();
  if (!TargetDescription::lookup(function).integerDotProduct)
    function.walk([](Dot4Op op) { expand(op); });
}

namespace {
struct ExpandProductsPass
    : CoreFormPass<simt::impl::ExpandProductsPassBase<ExpandProductsPass>> {
  LogicalResult transform() override {
    func::FuncOp function = getOperation();
    TargetDescription target = TargetDescription::lookup(function);
    expandProducts(function, [&](MmaOp op) {
      return MatrixUnit::explainLack(op, target);
    });
    return success();
  }
};
} // namespace
