//===- Rolling.cpp - Many slow fmas as one loop ---------------------------===//
//
// Drivers inline every call, and take their time over each instruction, even of
// code that never runs. So the operands of a series of fmas go to an array, and
// a table tells one exact fma what to do with them:
//
//   for (a, b, c, d) in table: array[d] = fma(array[a], array[b], array[c])
//
//===----------------------------------------------------------------------===//

#include "Rolling.h"

#include "FloatTarget.h"
#include "PTX/Dialect/SIMT/Analysis/CoreForm.h"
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
/// A word of the table holds four places in the array.
constexpr unsigned kPlaceBits = 8;
constexpr unsigned kMaxPlaces = 1 << kPlaceBits;

namespace {
/// Fmas of one block, whose results no other op needs before the last of them,
/// unless it can wait.
struct Series {
  /// An fma takes at most three more places.
  bool isFull() const {
    return numPlaces + 3 > kMaxPlaces || fmas.size() == kMaxVectorElements;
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
  /// The operands from outside the series, and their places.
  SmallVector<std::pair<OpOperand *, unsigned>> inputs;
  /// Where the factors and the results are.
  DenseMap<Value, unsigned> places;
  unsigned numPlaces = 0;
  SmallVector<int32_t> table;
};
} // namespace

void Series::add(FmaOp fma) {
  auto addInput = [&](unsigned index) {
    inputs.emplace_back(&fma->getOpOperand(index), numPlaces);
    return numPlaces++;
  };
  auto placeFactor = [&](unsigned index) {
    auto [entry, isNew] = places.try_emplace(fma->getOperand(index));
    if (isNew)
      entry->second = addInput(index);
    return entry->second;
  };
  unsigned a = placeFactor(0);
  unsigned b = placeFactor(1);

  // A sum grows in place, unless something else needs the addend there.
  Value addend = fma->getOperand(2);
  unsigned c = defines(addend) ? places.at(addend) : addInput(2);
  unsigned d = defines(addend) && !addend.hasOneUse() ? numPlaces++ : c;
  places[fma] = d;
  fmas.insert(fma);

  uint32_t word = 0;
  for (unsigned place : {d, c, b, a})
    word = word << kPlaceBits | place;
  table.push_back(static_cast<int32_t>(word));
}

static bool canRoll(Operation *op) {
  auto fma = dyn_cast<FmaOp>(op);
  return fma && op->getDiscardableAttr(kDoubted) && fma.getType().isF32() &&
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
  SIMTDialect::NoUnrollAttrHelper(builder.getContext())
      .setAttr(cf::BranchOp::create(builder, body), builder.getUnitAttr());

  builder.setInsertionPointToEnd(body);
  Int turn(builder, header->getArgument(0));
  Value table = arith::ConstantOp::create(
      builder, builder.getI32VectorAttr(series.table));
  Int word(builder,
           vector::ExtractOp::create(builder, table, getIndex(builder, turn)));
  auto getPlace = [&](unsigned field) {
    return getIndex(builder, word.field(field * kPlaceBits, kPlaceBits));
  };

  // This one gets a guard of its own, since few meet a tiny number.
  auto fma = cast<FmaOp>(series.fmas.front()->clone());
  fma->setDiscardableAttrs(ArrayRef<NamedAttribute>());
  fma.setContract(false);
  for (OpOperand &operand : fma->getOpOperands())
    operand.set(memref::LoadOp::create(builder, array,
                                       getPlace(operand.getOperandNumber())));
  builder.insert(fma);
  memref::StoreOp::create(builder, fma, array, getPlace(3));

  Int next = turn + 1;
  Value hasMore = next.ult(static_cast<int64_t>(series.table.size()));
  cf::CondBranchOp::create(builder, hasMore, header, next.getValue(), exit,
                           ValueRange());
  return fma;
}

/// Returns the fma of the loop.
static FmaOp roll(const Series &series, Value array, RangeAnalysis &ranges) {
  Operation *last = series.fmas.back();
  ImplicitLocOpBuilder builder(last->getLoc(), last);
  auto getPlace = [&](unsigned place) -> Value {
    return arith::ConstantIndexOp::create(builder, place);
  };
  // As early as can be, to free the registers.
  Operation *first = series.fmas.front();
  for (auto [input, place] : series.inputs) {
    Operation *definition = input->get().getDefiningOp();
    if (definition && definition->getBlock() == first->getBlock() &&
        first->isBeforeInBlock(definition))
      builder.setInsertionPointAfter(definition);
    else
      builder.setInsertionPoint(first);
    memref::StoreOp::create(builder, input->get(), array, getPlace(place));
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
                                          getPlace(series.places.at(result)));
    ranges.copy(result, loaded);
    result.replaceUsesWithIf(loaded, isOutside);
  }
  return exact;
}

SmallVector<Operation *>
simt::rollDoubtedFmas(SmallVectorImpl<Operation *> &ops,
                      RangeAnalysis &ranges) {
  llvm::SetVector<Block *> blocks;
  for (Operation *op : llvm::make_filter_range(ops, canRoll))
    blocks.insert(op->getBlock());
  SmallVector<Series, 0> found;
  for (Block *block : blocks)
    findSeries(*block, found);
  if (found.empty())
    return {};

  unsigned numPlaces = 0;
  for (const Series &series : found)
    numPlaces = std::max(numPlaces, series.numPlaces);
  Region *body = blocks.front()->getParent();
  auto builder = OpBuilder::atBlockBegin(&body->front());
  Value array = memref::AllocaOp::create(
      builder, body->getLoc(),
      MemRefType::get(numPlaces, builder.getF32Type()));

  // From the end, so that each split moves only a few ops.
  llvm::SetVector<Operation *, SmallVector<Operation *>> rolled;
  for (const Series &series : llvm::reverse(found)) {
    ops.push_back(roll(series, array, ranges));
    rolled.insert_range(series.fmas);
  }
  llvm::erase_if(ops, [&](Operation *op) { return rolled.contains(op); });
  return rolled.takeVector();
}
