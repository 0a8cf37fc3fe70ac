//===- Rolling.cpp - Many slow fmas as one loop ---------------------------===//
//
// Drivers inline every call, and spend compile time on each instruction, even
// in code that never runs. So the slow paths of a series of fmas are rolled
// into a loop. The operands go to an array, and a table says which slots each
// fma reads and writes:
//
//   for (a, b, c, d) in table: array[d] = fma(array[a], array[b], array[c])
//
//===----------------------------------------------------------------------===//

#include "Rolling.h"

#include "FloatTarget.h"
#include "PTX/Dialect/SIMT/IR/Attributes.h"
#include "PTX/Support/IntExpr.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::simt;
using ptx::Int;

/// With fewer, the loop and its operands are no shorter than the fmas.
constexpr unsigned kMinFmas = 12;
/// A word of the table holds the indices of four slots of the array.
constexpr unsigned kIndexBits = 8;
constexpr unsigned kMaxSlots = 1 << kIndexBits;

namespace {
/// Fmas of one block that can all be computed where the last one stands. Any
/// other op that uses one of their results earlier can move after it.
struct Series {
  /// An fma takes at most three more slots.
  bool isFull() const {
    return numSlots + 3 > kMaxSlots || fmas.size() == kMaxVectorElements;
  }
  bool defines(Value value) const {
    return fmas.contains(value.getDefiningOp());
  }
  bool defers(Value value) const {
    return deferred.contains(value.getDefiningOp());
  }
  void add(FmaOp fma);

  llvm::SetVector<Operation *> fmas;
  /// Pure ops that depend on the fmas, and on which none of those depends.
  llvm::SetVector<Operation *> deferred;
  /// The operands from outside the series, and their slots.
  SmallVector<std::pair<OpOperand *, unsigned>> inputs;
  /// The slots of the factors and of the results.
  DenseMap<Value, unsigned> slots;
  unsigned numSlots = 0;
  SmallVector<int32_t> table;
};
} // namespace

void Series::add(FmaOp fma) {
  auto addInput = [&](unsigned index) {
    inputs.emplace_back(&fma->getOpOperand(index), numSlots);
    return numSlots++;
  };
  auto getFactorSlot = [&](unsigned index) {
    auto [entry, isNew] = slots.try_emplace(fma->getOperand(index));
    if (isNew)
      entry->second = addInput(index);
    return entry->second;
  };
  unsigned a = getFactorSlot(0);
  unsigned b = getFactorSlot(1);

  // An accumulator is updated in its slot, unless the addend has another use.
  Value addend = fma->getOperand(2);
  unsigned c = defines(addend) ? slots.at(addend) : addInput(2);
  unsigned d = defines(addend) && !addend.hasOneUse() ? numSlots++ : c;
  slots[fma] = d;
  fmas.insert(fma);

  uint32_t word = 0;
  for (unsigned slot : {d, c, b, a})
    word = word << kIndexBits | slot;
  table.push_back(static_cast<int32_t>(word));
}

static bool canRoll(Operation *op) {
  auto fma = dyn_cast<FmaOp>(op);
  return fma && kDoubtedAttr.isOn(op) && fma.getType().isF32() &&
         fma.getRounding() == Rounding::Nearest && !fma.getFtz() &&
         isa<func::FuncOp>(op->getParentOp());
}

static void findSeries(Block &block, SmallVectorImpl<Series> &found) {
  Series series;
  auto end = [&] {
    if (series.fmas.size() >= kMinFmas)
      found.push_back(std::move(series));
    series = Series();
  };
  auto isDeferred = [&](Value value) { return series.defers(value); };
  auto isPending = [&](Value value) {
    return series.defines(value) || series.defers(value);
  };
  for (Operation &op : block) {
    if (canRoll(&op)) {
      if (series.isFull() || llvm::any_of(op.getOperands(), isDeferred))
        end();
      series.add(cast<FmaOp>(op));
    } else if (op.getNumRegions() != 0) {
      end();
    } else if (llvm::any_of(op.getOperands(), isPending)) {
      if (isPure(&op) && op.getNumResults() != 0)
        series.deferred.insert(&op);
      else
        end();
    }
  }
  end();
}

static Value getIndex(ImplicitLocOpBuilder &builder, const Int &index) {
  return builder.createOrFold<arith::IndexCastUIOp>(builder.getIndexType(),
                                                    index.getValue());
}

/// Builds the loop from its empty `header`, and returns its fma.
static FmaOp buildLoop(ImplicitLocOpBuilder &builder, const Series &series,
                       Value array, Block *header, Block *exit) {
  // The hint must stay in the header when the fma's guard splits its block.
  Block *body = builder.createBlock(exit);
  builder.setInsertionPointToEnd(header);
  kNoUnrollAttr.addTo(cf::BranchOp::create(builder, body));

  builder.setInsertionPointToEnd(body);
  Int iteration(builder, header->getArgument(0));
  Value table = arith::ConstantOp::create(
      builder, builder.getI32VectorAttr(series.table));
  Int word(builder, vector::ExtractOp::create(builder, table,
                                              getIndex(builder, iteration)));
  auto getSlot = [&](unsigned field) {
    return getIndex(builder, word.field(field * kIndexBits, kIndexBits));
  };

  // The loop's fma gets a fast path of its own, since few of the series have a
  // tiny operand.
  auto fma = cast<FmaOp>(series.fmas.front()->clone());
  fma->setDiscardableAttrs(ArrayRef<NamedAttribute>());
  fma.setContract(false);
  for (OpOperand &operand : fma->getOpOperands())
    operand.set(memref::LoadOp::create(builder, array,
                                       getSlot(operand.getOperandNumber())));
  builder.insert(fma);
  memref::StoreOp::create(builder, fma, array, getSlot(3));

  Int next = iteration + 1;
  Value hasMore = next.ult(static_cast<int64_t>(series.table.size()));
  cf::CondBranchOp::create(builder, hasMore, header, next.getValue(), exit,
                           ValueRange());
  return fma;
}

/// Returns the fma of the loop.
static FmaOp roll(const Series &series, Value array, RangeAnalysis &ranges) {
  Operation *last = series.fmas.back();
  ImplicitLocOpBuilder builder(last->getLoc(), last);
  auto getSlot = [&](unsigned slot) -> Value {
    return arith::ConstantIndexOp::create(builder, slot);
  };
  // Store each input as early as possible, to free its register.
  Operation *first = series.fmas.front();
  for (auto [input, slot] : series.inputs) {
    Operation *definition = input->get().getDefiningOp();
    if (definition && definition->getBlock() == first->getBlock() &&
        first->isBeforeInBlock(definition))
      builder.setInsertionPointAfter(definition);
    else
      builder.setInsertionPoint(first);
    memref::StoreOp::create(builder, input->get(), array, getSlot(slot));
  }

  Block *head = last->getBlock();
  Block *exit = head->splitBlock(last->getNextNode());
  Block *header =
      builder.createBlock(exit, builder.getI32Type(), builder.getLoc());
  builder.setInsertionPointToEnd(head);
  cf::BranchOp::create(builder, header, Int(builder, 32, 0).getValue());
  FmaOp exact = buildLoop(builder, series, array, header, exit);

  for (Operation *op : llvm::reverse(series.deferred))
    if (op->getBlock() == head)
      op->moveBefore(exit, exit->begin());
  builder.setInsertionPointToStart(exit);
  auto isOutside = [&](OpOperand &use) {
    return !series.fmas.contains(use.getOwner());
  };
  for (Operation *fma : series.fmas) {
    Value result = fma->getResult(0);
    if (llvm::none_of(result.getUses(), isOutside))
      continue;
    Value loaded = memref::LoadOp::create(builder, array,
                                          getSlot(series.slots.at(result)));
    ranges.copy(result, loaded);
    result.replaceUsesWithIf(loaded, isOutside);
  }
  return exact;
}

SmallVector<Operation *>
simt::rollSlowPathFmas(SmallVectorImpl<Operation *> &ops,
                       RangeAnalysis &ranges) {
  llvm::SetVector<Block *> blocks;
  for (Operation *op : llvm::make_filter_range(ops, canRoll))
    blocks.insert(op->getBlock());
  SmallVector<Series, 0> found;
  for (Block *block : blocks)
    findSeries(*block, found);
  if (found.empty())
    return {};

  unsigned numSlots = 0;
  for (const Series &series : found)
    numSlots = std::max(numSlots, series.numSlots);
  Region *body = blocks.front()->getParent();
  auto builder = OpBuilder::atBlockBegin(&body->front());
  Value array = memref::AllocaOp::create(
      builder, body->getLoc(), MemRefType::get(numSlots, builder.getF32Type()));

  // From the end, so that each split moves only a few ops.
  llvm::SetVector<Operation *, SmallVector<Operation *>> rolled;
  for (const Series &series : llvm::reverse(found)) {
    ops.push_back(roll(series, array, ranges));
    rolled.insert_range(series.fmas);
  }
  llvm::erase_if(ops, [&](Operation *op) { return rolled.contains(op); });
  return rolled.takeVector();
}
