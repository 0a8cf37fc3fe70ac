//===- LegalizeFloats.cpp - The float legalisation pass -------------------===//

#include "ConstantFactors.h"
#include "FloatEmitter.h"
#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "Rolling.h"
#include "SoftwareF64.h"
#include "Speculation.h"
#include "Utils/PassDetail.h"
#include "Versions.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Threading.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::simt {
#define GEN_PASS_DEF_LEGALIZEFLOATSPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

namespace {
/// The floats that the target cannot compute with, and so holds as integers.
struct StorageTypes {
  bool contains(Type type) const {
    return isStorageOnly(type) ||
           (!hasF64 && getElementTypeOrSelf(type).isF64());
  }
  bool areDefinedBy(Operation *op) const;
  /// Retypes these floats of `op` as integers. By now they are only loaded,
  /// stored and passed around.
  void retype(Operation *op) const;

  Type convert(Type type) const;
  TypedAttr convert(TypedAttr constant) const;

  bool hasF64;
};
} // namespace

Type StorageTypes::convert(Type type) const {
  if (!contains(type))
    return type;
  Type integer = IntegerType::get(
      type.getContext(), getElementTypeOrSelf(type).getIntOrFloatBitWidth());
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.clone(integer) : integer;
}

TypedAttr StorageTypes::convert(TypedAttr constant) const {
  Type type = convert(constant.getType());
  if (auto elements = dyn_cast<DenseElementsAttr>(constant))
    return elements.bitcast(getElementTypeOrSelf(type));
  return IntegerAttr::get(
      type, cast<FloatAttr>(constant).getValue().bitcastToAPInt());
}

bool StorageTypes::areDefinedBy(Operation *op) const {
  auto anyIn = [&](auto types) {
    return llvm::any_of(types, [&](Type type) { return contains(type); });
  };
  if (auto function = dyn_cast<func::FuncOp>(op);
      function &&
      (anyIn(function.getArgumentTypes()) || anyIn(function.getResultTypes())))
    return true;
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (anyIn(block.getArgumentTypes()))
        return true;
  return anyIn(op->getResultTypes());
}

void StorageTypes::retype(Operation *op) const {
  if (auto constant = dyn_cast<arith::ConstantOp>(op);
      constant && contains(constant.getType()))
    constant.setValueAttr(convert(constant.getValue()));
  auto convertAll = [&](TypeRange types) {
    return llvm::map_to_vector(types, [&](Type type) { return convert(type); });
  };
  if (auto function = dyn_cast<func::FuncOp>(op))
    function.setType(FunctionType::get(op->getContext(),
                                       convertAll(function.getArgumentTypes()),
                                       convertAll(function.getResultTypes())));

  for (Value result : op->getResults())
    result.setType(convert(result.getType()));
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Value argument : block.getArguments())
        argument.setType(convert(argument.getType()));
}

static void eraseIfIdentity(Operation *op) {
  if (isa<arith::BitcastOp, vector::BitCastOp>(op) &&
      op->getOperand(0).getType() == op->getResult(0).getType()) {
    op->replaceAllUsesWith(op->getOperands());
    op->erase();
  }
}

static void takeQuantum(Operation *op, RangeAnalysis &ranges) {
  IntegerAttr quantum = kGrainAttr.remove(op);
  if (quantum && op->getNumResults() == 1 &&
      RangeAnalysis::isTracked(op->getResult(0).getType()))
    ranges.assume({op->getResult(0), static_cast<int>(quantum.getInt())});
}

static void expand(Operation *function, SmallVector<Operation *> ops,
                   const FloatContext &context) {
  context.ranges.analyze(ops);
  if (!context.target.fusesConstants)
    hideConstantFactors(function, ops, context.ranges);
  llvm::SetVector<Block *> blocks;
  for (Operation *op : ops)
    if (RoundedOp::match(op) && isa<func::FuncOp>(op->getParentOp()))
      blocks.insert(op->getBlock());
  for (Block *block : blocks)
    speculate(*block, context);
  SmallVector<Operation *> rolled = rollSlowPathFmas(ops, context.ranges);

  // Going backwards, splitting a block moves each op at most once.
  for (Operation *op : llvm::reverse(ops))
    op->getResult(0).replaceAllUsesWith(FloatEmitter(op, context).expand());
  // Erase last. Otherwise a new value could reuse the address of an erased one,
  // and inherit its range.
  for (Operation *op : rolled)
    op->dropAllReferences();
  for (Operation *op : llvm::concat<Operation *>(rolled, ops))
    op->erase();
}

/// Whether `op` may compute with an f16, or hand one to code that does.
static bool mayWidenHalves(Operation *op) {
  auto isHalf = [](Type type) { return getElementTypeOrSelf(type).isF16(); };
  if (isa<CallOpInterface, CallIndirectOp>(op))
    return true;
  return llvm::any_of(op->getOperandTypes(), isHalf) &&
         !isa<arith::BitcastOp, arith::SelectOp, BranchOpInterface, StoreOp,
              vector::BitCastOp, vector::ExtractOp, vector::FromElementsOp>(op);
}

/// Keeps drivers from copying the large ones among the routines that follow the
/// first `numOwn` ops of `module`. Without f64, a kernel has hundreds of calls.
static void shareRoutines(ModuleOp module, size_t numOwn) {
  constexpr unsigned kMaxInlinedOps = 64;
  for (Operation &op : llvm::drop_begin(module.getOps(), numOwn)) {
    auto routine = cast<func::FuncOp>(op);
    routine.setNoInline(
        routine.getName().contains("_f64") &&
        llvm::hasNItemsOrMore(routine.getOps(), kMaxInlinedOps + 1));
  }
}

namespace {
struct LegalizeFloatsPass
    : CoreFormPass<simt::impl::LegalizeFloatsPassBase<LegalizeFloatsPass>> {
  using CoreFormBase::CoreFormBase;

  LogicalResult transform() override {
    ModuleOp module = getOperation();
    auto target = TargetDescription::lookup(module);
    // Those of upstream's ops that an earlier run has left are legal.
    bool hasRun = kFloatsLegalizedAttr.isDone(module);
    if (!target.hasF64 && failed(replaceNativeF64(module)))
      return failure();
    StorageTypes storageTypes = {target.hasF64};
    SoftwareLibrary library(module);
    auto roots = llvm::to_vector(llvm::make_pointer_range(module.getOps()));
    parallelForEach(&getContext(), roots, [&](Operation *root) {
      SmallVector<Operation *> ops;
      bool hasStorageOnly = false, widensHalves = !getKernelAttr(root);
      RangeAnalysis ranges(flushSubnormals);
      root->walk([&](Operation *op) {
        takeQuantum(op, ranges);
        if (FloatEmitter::canExpand(op) &&
            (!hasRun || isa<SIMTDialect>(op->getDialect())))
          ops.push_back(op);
        hasStorageOnly = hasStorageOnly || storageTypes.areDefinedBy(op);
        widensHalves = widensHalves || mayWidenHalves(op);
      });
      // A driver skips only a narrowing that it finds widened again.
      TargetDescription forRoot = target;
      if (!widensHalves)
        forRoot.skippedNarrowing &= ~16U;
      if (!ops.empty()) {
        HeaderHints hints(root);
        expand(root, std::move(ops),
               {forRoot, library, ranges, flushSubnormals});
      }
      if (hasStorageOnly) {
        root->walk([&](Operation *op) { storageTypes.retype(op); });
        root->walk(eraseIfIdentity);
      }
    });
    library.addToModule();
    if (!target.hasF64)
      shareRoutines(module, roots.size());
    kFloatsLegalizedAttr.setDone(module);
    return success();
  }
};
} // namespace
