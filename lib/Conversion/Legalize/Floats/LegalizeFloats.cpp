//===- LegalizeFloats.cpp - The float legalisation pass -------------------===//

#include "FloatEmitter.h"
#include "FmaRuns.h"
#include "PTX/Conversion/Legalize/Floats/Passes.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::simt {
#define GEN_PASS_DEF_LEGALIZEFLOATSPASS
#include "PTX/Conversion/Legalize/Floats/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

/// The replacement of `op`, or null if it is not an exact float op.
static Value expand(Operation *op, FloatEmitter &emit) {
  auto arithmetic = [&](Arithmetic kind) {
    return [&emit, kind](auto op) {
      return emit.arithmetic(kind, op->getOperands(),
                             {op.getRounding(), op.getFtz(), op.getContract()});
    };
  };
  return llvm::TypeSwitch<Operation *, Value>(op)
      .Case<FAddOp>(arithmetic(Arithmetic::Add))
      .Case<FMulOp>(arithmetic(Arithmetic::Mul))
      .Case<FmaOp>(arithmetic(Arithmetic::Fma))
      .Case<FDivOp>(arithmetic(Arithmetic::Div))
      .Case<FSqrtOp>(arithmetic(Arithmetic::Sqrt))
      .Case<FMinOp, FMaxOp>([&](auto op) {
        return emit.extremum(op.getLhs(), op.getRhs(), isa<FMaxOp>(*op));
      })
      .Case([&](arith::CmpFOp op) {
        return emit.compare(op.getPredicate(), op.getLhs(), op.getRhs());
      })
      .Case([&](arith::NegFOp op) { return emit.negate(op.getOperand()); })
      .Case([&](math::AbsFOp op) { return emit.absolute(op.getOperand()); })
      .Case([&](FlushOp op) { return emit.flush(op.getValue()); })
      .Case([&](FRoundOp op) {
        return emit.roundToWhole(op.getValue(), op.getRounding());
      })
      .Case([&](FConvertOp op) {
        return emit.convert(op.getValue(), op.getType(), op.getRounding(),
                            op.getFinite());
      })
      .Case([&](IntToFloatOp op) {
        return emit.intToFloat(op.getValue(), op.getType(), op.getRounding(),
                               op.getIsSigned());
      })
      .Case([&](FloatToIntOp op) {
        return emit.floatToInt(op.getValue(),
                               op.getType().getIntOrFloatBitWidth(),
                               op.getRounding(), op.getIsSigned());
      })
      .Case([&](ApproximateOp op) {
        return emit.approximate(op.getFunction(), op.getValue(), op.getFtz());
      })
      .Case([&](ApproximateDivOp op) {
        return emit.approximateDiv(op.getLhs(), op.getRhs(), op.getFtz(),
                                   op.getFullRange());
      })
      .Default(Value());
}

/// Whether `type` is a float that no device computes with, or a vector of them.
static bool isStorageOnly(Type type) {
  Type element = getElementTypeOrSelf(type);
  return isa<FloatType>(element) &&
         !isa<Float16Type, Float32Type, Float64Type>(element);
}

static Type getStorageType(Type type) {
  if (!isStorageOnly(type))
    return type;
  Type integer = IntegerType::get(
      type.getContext(), getElementTypeOrSelf(type).getIntOrFloatBitWidth());
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.clone(integer) : integer;
}

static TypedAttr getStorageConstant(TypedAttr constant) {
  Type type = getStorageType(constant.getType());
  if (auto elements = dyn_cast<DenseElementsAttr>(constant))
    return elements.bitcast(getElementTypeOrSelf(type));
  return IntegerAttr::get(
      type, cast<FloatAttr>(constant).getValue().bitcastToAPInt());
}

/// Once nothing computes with storage-only floats, what carries them around
/// can carry integers instead.
static void storeAsIntegers(Operation *op) {
  if (auto constant = dyn_cast<arith::ConstantOp>(op);
      constant && isStorageOnly(constant.getType()))
    constant.setValueAttr(getStorageConstant(constant.getValue()));
  if (auto function = dyn_cast<func::FuncOp>(op))
    function.setType(FunctionType::get(
        op->getContext(),
        llvm::map_to_vector(function.getArgumentTypes(), getStorageType),
        llvm::map_to_vector(function.getResultTypes(), getStorageType)));

  for (Value result : op->getResults())
    result.setType(getStorageType(result.getType()));
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Value argument : block.getArguments())
        argument.setType(getStorageType(argument.getType()));
}

namespace {
struct LegalizeFloatsPass
    : simt::impl::LegalizeFloatsPassBase<LegalizeFloatsPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    auto target = TargetDescription::lookup(module);
    SoftwareLibrary library(module);

    for (auto function : module.getOps<func::FuncOp>())
      speculateFmaRuns(function.getBody(), [&](FmaOp op) {
        return FloatEmitter(op, target, library, flushSubnormals)
            .onlyLacksSubnormals(op);
      });

    SmallVector<Operation *> ops;
    module.walk([&](Operation *op) {
      if (op->getNumResults() == 1)
        ops.push_back(op);
    });
    // Going backwards, splitting a block moves each op at most once.
    for (Operation *op : llvm::reverse(ops)) {
      // bf16 is computed in f32, but its subnormals are not up for flushing.
      bool mayFlush = flushSubnormals &&
                      llvm::none_of(op->getOperandTypes(), isStorageOnly);
      FloatEmitter emitter(op, target, library, mayFlush);
      if (Value replacement = expand(op, emitter)) {
        op->getResult(0).replaceAllUsesWith(replacement);
        op->erase();
      }
    }

    module.walk(storeAsIntegers);
    module.walk([](Operation *op) {
      if (isa<arith::BitcastOp, vector::BitCastOp>(op) &&
          op->getOperand(0).getType() == op->getResult(0).getType()) {
        op->replaceAllUsesWith(op->getOperands());
        op->erase();
      }
    });
  }
};
} // namespace
