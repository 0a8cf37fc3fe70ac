//===- LoadFactors.cpp - Whole factors from shared memory -----------------===//

#include "PTX/Dialect/SIMT/Analysis/Alignment.h"
#include "PTX/Dialect/SIMT/IR/MatrixUnit.h"
#include "SharedAddresses.h"
#include "Utils/Accesses.h"
#include "Utils/PassDetail.h"
#include "mlir/IR/Matchers.h"

namespace mlir::simt {
#define GEN_PASS_DEF_LOADFACTORSPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

/// The loads that give a register: one of a word, or two of its halves.
static SmallVector<LoadOp, 2> findLoads(Value word) {
  if (auto load = word.getDefiningOp<LoadOp>())
    return {load};
  auto findHalf = [](Value extended) {
    auto extension = extended.getDefiningOp<arith::ExtUIOp>();
    return extension && extension.getIn().getType().isInteger(16)
               ? extension.getIn().getDefiningOp<LoadOp>()
               : LoadOp();
  };
  auto halves = word.getDefiningOp<arith::OrIOp>();
  auto shift =
      halves ? halves.getRhs().getDefiningOp<arith::ShLIOp>() : nullptr;
  APInt amount;
  if (!shift || !matchPattern(shift.getRhs(), m_ConstantInt(&amount)) ||
      amount != 16)
    return {};
  LoadOp low = findHalf(halves.getLhs()), high = findHalf(shift.getLhs());
  if (!low || !high)
    return {};
  return {low, high};
}

namespace {
/// The loads that give the registers of a factor, in order.
struct Factor {
  SmallVector<LoadOp, 8> loads;
  unsigned lineTiles = 0;
  /// Whether each register takes two loads.
  bool isTransposed = false;

  /// Where load number `index` of `lane` would be, in an even matrix.
  uint32_t getOffset(unsigned index, unsigned lane, uint32_t stride) const {
    unsigned word = isTransposed ? index / 2 : index;
    unsigned line = 8 * (word % lineTiles) + lane / 4;
    unsigned slice = 4 * (word / lineTiles) + lane % 4;
    if (isTransposed)
      return (2 * slice + index % 2) * stride + 2 * line;
    return line * stride + 4 * slice;
  }
};

class FactorLoader {
public:
  explicit FactorLoader(func::FuncOp kernel);
  void rewrite(MmaOp product, MutableOperandRange registers);
  void finish();

private:
  std::optional<Factor> findFactor(MmaOp product, ValueRange registers) const;
  std::optional<uint32_t> findStride(const Factor &factor);

  func::FuncOp kernel;
  ImplicitLocOpBuilder builder;
  SharedAddresses addresses;
  /// The loads of a block between two ops that may write have the same number.
  DenseMap<Operation *, unsigned> epochs;
  /// The outcome for each set of registers so far; null where there is none.
  std::map<SmallVector<const void *, 4>, LoadFactorOp> replacements;
};
} // namespace

FactorLoader::FactorLoader(func::FuncOp kernel)
    : kernel(kernel), builder(kernel.getLoc(), kernel), addresses(kernel) {
  unsigned epoch = 0;
  for (Operation &op : kernel.getOps()) {
    auto load = dyn_cast<LoadOp>(op);
    if (load && load.getSpace() == Space::Shared && !load.getScope())
      epochs[load] = epoch;
    else if (!isMemoryEffectFree(&op))
      ++epoch;
  }
}

/// Loads beside the product run in the whole warp, as it does.
std::optional<Factor> FactorLoader::findFactor(MmaOp product,
                                               ValueRange registers) const {
  Factor factor;
  factor.lineTiles = registers.size() / MatrixUnit::kSlices;
  factor.isTransposed = findLoads(registers.front()).size() == 2;
  if (factor.isTransposed && MmaOp::getWidth(product.getAType()) != 16)
    return std::nullopt;
  for (Value word : registers) {
    SmallVector<LoadOp, 2> loads = findLoads(word);
    if (loads.size() != (factor.isTransposed ? 2U : 1U))
      return std::nullopt;
    factor.loads.append(loads);
  }
  for (LoadOp load : factor.loads)
    if (load->getBlock() != product->getBlock() || !epochs.contains(load) ||
        epochs.at(load) != epochs.at(factor.loads.front()))
      return std::nullopt;
  return factor;
}

std::optional<uint32_t> FactorLoader::findStride(const Factor &factor) {
  using Term = SharedAddresses::Term;
  SmallVector<SharedAddresses::Sum, 0> sums;
  for (LoadOp load : factor.loads) {
    std::optional<SharedAddresses::Sum> sum =
        addresses.describe(load.getAddress());
    if (!sum || llvm::any_of(sum->joints, llvm::IsaPred<ShuffleOp>))
      return std::nullopt;
    sums.push_back(std::move(*sum));
  }
  const SharedAddresses::Sum &first = sums.front();
  for (Term term : first.terms)
    if (!addresses.isUniform(term.value) ||
        !isKnownMultiple(term.value, kFactorAlignment))
      return std::nullopt;

  uint32_t stride = (factor.isTransposed ? sums[1].table[0] : first.table[4]) -
                    first.table[0];
  if (static_cast<int32_t>(stride) <= 0 || stride % kFactorAlignment != 0)
    return std::nullopt;
  for (auto [index, sum] : llvm::enumerate(sums)) {
    if (!llvm::equal(sum.terms, first.terms,
                     [](Term lhs, Term rhs) { return lhs.value == rhs.value; }))
      return std::nullopt;
    for (auto [thread, entry] : llvm::enumerate(sum.table)) {
      unsigned lane = thread % kWarpSize;
      uint32_t start = first.table[thread - lane];
      if (start % kFactorAlignment != 0 ||
          entry != start + factor.getOffset(index, lane, stride))
        return std::nullopt;
    }
  }
  return stride;
}

void FactorLoader::rewrite(MmaOp product, MutableOperandRange registers) {
  OperandRange words = registers;
  std::optional<Factor> factor = findFactor(product, words);
  if (!factor)
    return;
  SmallVector<const void *, 4> key = {
      product.getATypeAttr().getAsOpaquePointer(),
      product.getDTypeAttr().getAsOpaquePointer()};
  for (Value word : words)
    key.push_back(word.getAsOpaquePointer());
  auto [entry, isNew] = replacements.try_emplace(key);
  LoadFactorOp &replacement = entry->second;
  if (std::optional<uint32_t> stride =
          isNew ? findStride(*factor) : std::nullopt) {
    LoadOp first = factor->loads.front();
    builder.setInsertionPoint(first);
    builder.setLoc(first.getLoc());
    Int firstLane(builder, 32, 0);
    Value start = ShuffleOp::create(builder, ShuffleMode::Index,
                                    first.getAddress(), firstLane, ~firstLane);
    replacement = LoadFactorOp::create(builder, words.getTypes(),
                                       product.getAType(), product.getDType(),
                                       start, *stride, factor->isTransposed);
  }
  if (replacement)
    registers.assign(replacement.getRegisters());
}

/// The first lane's address can always be computed rather than fetched.
void FactorLoader::finish() {
  for (LoadFactorOp load : kernel.getOps<LoadFactorOp>())
    addresses.bypassShuffles(load.getAddressMutable());
  addresses.eraseUnused();
}

/// Keeps the loads of factors behind the products that precede them. Drivers
/// otherwise hoist them all, and the registers for that cost them occupancy.
static void keepLoadsInPlace(Block &block) {
  bool followsProduct = false;
  for (Operation &op : block) {
    if (followsProduct && isa<LoadFactorOp>(op)) {
      ImplicitLocOpBuilder builder(op.getLoc(), &op);
      WarpBarrierOp::create(builder, Int(builder, 32, -1).getValue());
    }
    if (isa<MmaOp, LoadFactorOp, BarrierOp, WarpBarrierOp>(op))
      followsProduct = isa<MmaOp>(op);
  }
}

namespace {
struct LoadFactorsPass : simt::impl::LoadFactorsPassBase<LoadFactorsPass> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (!getKernelAttr(function) || function.getOps<MmaOp>().empty())
      return markAllAnalysesPreserved();
    TargetDescription target = TargetDescription::lookup(function);
    FactorLoader loader(function);
    for (MmaOp product : function.getOps<MmaOp>()) {
      std::optional<MatrixUnit> unit = MatrixUnit::find(product, target);
      // Padding must not be read.
      if (!unit || !target.aliasedShared ||
          product.getB().size() != MatrixUnit::kSlices)
        continue;
      if (product.getRowTiles() == MatrixUnit::kRowTiles)
        loader.rewrite(product, product.getAMutable());
      if (unit->getColumnTiles() == 1)
        loader.rewrite(product, product.getBMutable());
    }
    loader.finish();
    for (Block &block : function)
      keepLoadsInPlace(block);
  }
};
} // namespace
