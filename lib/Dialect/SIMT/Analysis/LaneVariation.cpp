//===- LaneVariation.cpp - What differs within a warp ---------------------===//

#include "PTX/Dialect/SIMT/Analysis/LaneVariation.h"

#include "PTX/Dialect/SIMT/Analysis/SyncAnalysis.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;
using namespace mlir::simt;

constexpr unsigned kLaneBits = llvm::ConstantLog2<kWarpSize>();

static std::optional<APInt> getConstant(Value value) {
  APInt constant;
  if (matchPattern(value, m_ConstantInt(&constant)))
    return constant;
  return std::nullopt;
}

static Value stripBitcast(Value value) {
  auto bitcast = value.getDefiningOp<arith::BitcastOp>();
  return bitcast ? bitcast.getIn() : value;
}

/// Whether `op` combines a value with another lane's, as a reduction does.
static bool poolsLanes(Operation *op) {
  auto operands = llvm::map_range(op->getOperands(), stripBitcast);
  return llvm::any_of(operands, [&](Value operand) {
    auto shuffle = operand.getDefiningOp<ShuffleOp>();
    return shuffle &&
           llvm::is_contained(operands, stripBitcast(shuffle.getValue()));
  });
}

LaneVariation::Bits LaneVariation::Bits::join(const Bits &other) const {
  return {std::max(varying, other.varying), std::min(zeros, other.zeros),
          std::max(extent, other.extent), isPooled || other.isPooled};
}

LaneVariation::LaneVariation(func::FuncOp kernel, Doubt doubt)
    : blockSize(getKernelAttr(kernel).getBlockSize()),
      isGuess(doubt == Doubt::Agrees) {
  hasOneRow =
      blockSize ? blockSize[1] == 1 && blockSize[2] == 1
                : llvm::all_of(kernel.getOps<gpu::ThreadIdOp>(),
                               [](gpu::ThreadIdOp id) {
                                 return id.getDimension() == gpu::Dimension::x;
                               });
  for (Block *block :
       llvm::ReversePostOrderTraversal<Region *>(&kernel.getBody()))
    for (Operation &op : *block)
      visit(&op);
  // Only what came along a back edge is news.
  llvm::erase_if(changed, llvm::IsaPred<OpResult>);
  while (!changed.empty())
    for (OpOperand &use : changed.pop_back_val().getUses())
      revisit(use);
}

unsigned LaneVariation::getVaryingBits(Value value) const {
  Bits bits = known.lookup(value);
  return bits.isPooled ? 0 : bits.varying;
}

bool LaneVariation::parts(Block *block) const {
  return block->getNumSuccessors() > 1 &&
         varies(block->getTerminator()->getOperand(0));
}

void LaneVariation::update(Value value, Bits bits) {
  Type type = value.getType();
  unsigned width = type.isInteger() ? type.getIntOrFloatBitWidth()
                   : type.isIndex() ? kAll
                                    : 1;
  for (unsigned *count : {&bits.varying, &bits.extent})
    if (*count >= std::min(width, kAll))
      *count = kAll;
  Bits &old = known[value];
  bits = bits.join(old);
  if (std::tie(bits.varying, bits.zeros, bits.extent, bits.isPooled) ==
      std::tie(old.varying, old.zeros, old.extent, old.isPooled))
    return;
  old = bits;
  changed.push_back(value);
}

void LaneVariation::revisit(OpOperand &use) {
  auto branch = dyn_cast<BranchOpInterface>(use.getOwner());
  if (!branch)
    return visit(use.getOwner());
  if (auto argument = branch.getSuccessorBlockArgument(use.getOperandNumber()))
    update(*argument, known.lookup(use.get()));
}

void LaneVariation::visit(Operation *op) {
  if (isa<BranchOpInterface>(op))
    for (OpOperand &use : op->getOpOperands())
      revisit(use);
  if (op->getNumResults() == 0)
    return;
  Bits bits = compute(op);
  auto isPooled = [&](Value value) { return known.lookup(value).isPooled; };
  bits.isPooled =
      isGuess && (poolsLanes(op) || llvm::any_of(op->getOperands(), isPooled));
  for (Value result : op->getResults())
    update(result, bits);
}

LaneVariation::Bits LaneVariation::getThreadId(unsigned axis) const {
  Bits lanes = {kLaneBits, 0, kAll};
  if (hasOneRow)
    return axis == 0 ? lanes : Bits::any(false);
  if (!blockSize)
    return isGuess && axis == 0 ? lanes : Bits::any(!isGuess);
  auto holdWholeWarps = [&](unsigned axes) {
    return llvm::product_of(blockSize.asArrayRef().take_front(axes)) %
               kWarpSize ==
           0;
  };
  if (axis != 0)
    return Bits::any(!holdWholeWarps(axis));
  return holdWholeWarps(1) ? lanes : Bits::any(true);
}

/// Whether the lanes agree on `value`, and its lowest `bits` are zero.
bool LaneVariation::isAligned(Value value, unsigned bits) const {
  Bits own = known.lookup(value);
  return own.varying == 0 && bits < kAll &&
         (own.zeros >= bits || (isGuess && !getConstant(value)));
}

/// An aligned bound cannot lie between the values of two lanes.
bool LaneVariation::mayCompareApart(Operation *op) const {
  using Predicate = arith::CmpIPredicate;
  Predicate predicate = cast<arith::CmpIOp>(op).getPredicate();
  Value index = op->getOperand(0), bound = op->getOperand(1);
  bool splitsBelowBound = llvm::is_contained(
      {Predicate::ult, Predicate::slt, Predicate::uge, Predicate::sge},
      predicate);
  if (known.lookup(index).varying == 0) {
    std::swap(index, bound);
    splitsBelowBound = !splitsBelowBound;
  }
  Bits bits = known.lookup(index);
  if (bits.varying == 0)
    return false;
  if (predicate == Predicate::eq || predicate == Predicate::ne)
    return true;
  if (std::optional<APInt> constant = getConstant(bound))
    return bits.varying == kAll ||
           (splitsBelowBound ? constant->countr_zero()
                             : constant->countr_one()) < bits.varying;
  // A number that is no more than a lane's is compared to tell lanes apart.
  if (isGuess ? bits.extent <= bits.varying : !splitsBelowBound)
    return true;
  return !isAligned(bound, bits.varying);
}

std::optional<LaneVariation::Bits>
LaneVariation::computeBinary(Operation *op) const {
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  if (op->hasTrait<OpTrait::IsCommutative>() &&
      known.lookup(lhs).varying == 0 && known.lookup(rhs).varying != 0)
    std::swap(lhs, rhs);
  Bits a = known.lookup(lhs), b = known.lookup(rhs), both = a.join(b);
  std::optional<APInt> constant = getConstant(rhs);
  auto shiftLeft = [&](unsigned least, unsigned most) {
    return Bits{a.varying ? a.varying + most : 0, a.zeros + least,
                a.extent + most};
  };
  // No carry can then reach the bits on which the lanes agree.
  bool staysInRun =
      both.varying == 0 || isAligned(rhs, a.varying) || (isGuess && !constant);

  if (isa<arith::OrIOp, arith::XOrIOp>(op))
    return both;
  if (isa<arith::AddIOp, arith::SubIOp>(op))
    return Bits{staysInRun ? both.varying : kAll, both.zeros, kAll};
  if (isa<arith::AndIOp>(op)) {
    unsigned zeros = std::max(a.zeros, b.zeros);
    unsigned extent = std::min(a.extent, b.extent);
    unsigned varying = std::min(both.varying, extent);
    return Bits{varying > zeros ? varying : 0, zeros, extent};
  }
  if (isa<arith::MulIOp>(op)) {
    if (constant && constant->isPowerOf2())
      return shiftLeft(b.zeros, b.zeros);
    if (constant && isGuess)
      return shiftLeft(b.zeros, b.extent);
    return Bits{both.varying == 0 || isGuess ? both.varying : kAll,
                a.zeros + b.zeros, kAll};
  }
  if (isa<arith::ShLIOp, arith::ShRUIOp, arith::ShRSIOp>(op) && constant) {
    auto amount = static_cast<unsigned>(constant->getLimitedValue(kAll));
    auto drop = [&](unsigned count) {
      return count == kAll ? count : count - std::min(count, amount);
    };
    if (isa<arith::ShLIOp>(op))
      return shiftLeft(amount, amount);
    return Bits{drop(a.varying), drop(a.zeros), drop(a.extent)};
  }
  if (isa<arith::DivUIOp>(op) && isAligned(rhs, a.varying))
    return Bits::any(false);
  // A high half is how compilers divide by a constant.
  if (isGuess && both.varying < kAll &&
      isa<arith::DivSIOp, arith::MulUIExtendedOp, arith::MulSIExtendedOp>(op))
    return Bits::any(false);
  if (isa<arith::CmpIOp>(op))
    return Bits::any(mayCompareApart(op));
  return std::nullopt;
}

LaneVariation::Bits LaneVariation::compute(Operation *op) const {
  auto differs = [&](Value value) { return known.lookup(value).varying != 0; };
  if (auto id = dyn_cast<gpu::ThreadIdOp>(op))
    return getThreadId(llvm::to_underlying(id.getDimension()));
  if (isa<ThreadIndexOp>(op))
    return {kLaneBits, 0, kAll};
  if (isa<LaneIdOp>(op))
    return {kLaneBits, 0, kLaneBits};
  if (isa<ActiveMaskOp, NamedBarrierOp>(op))
    return Bits::any(false);
  if (auto ballot = dyn_cast<BallotOp>(op))
    return Bits::any(differs(ballot.getMask()));
  if (auto shuffle = dyn_cast<ShuffleOp>(op))
    return Bits::any(
        differs(shuffle.getValue()) &&
        (shuffle.getMode() == ShuffleMode::Xor || differs(shuffle.getLane())));
  if (!keepsUniformity(op) && !(isGuess && isa<LoadOp>(op)))
    return Bits::any(true);

  if (op->getResult(0).getType().isIntOrIndex()) {
    if (std::optional<APInt> constant = getConstant(op->getResult(0)))
      return {0, constant->isZero() ? kAll : constant->countr_zero(),
              constant->getActiveBits()};
    if (isa<arith::ExtUIOp, arith::ExtSIOp, arith::TruncIOp,
            arith::IndexCastUIOp>(op))
      return known.lookup(op->getOperand(0));
    if (auto choice = dyn_cast<arith::SelectOp>(op);
        choice && !differs(choice.getCondition()))
      return known.lookup(choice.getTrueValue())
          .join(known.lookup(choice.getFalseValue()));
    if (op->getNumOperands() == 2)
      if (std::optional<Bits> bits = computeBinary(op))
        return *bits;
  }
  return Bits::any(llvm::any_of(op->getOperands(), differs));
}
