//===- Convergence.cpp - Where the lanes of a wave meet -------------------===//
//
// Lanes need to meet only where they can observe each other: at calls, and at
// atomic or volatile accesses. Points are numbered in an order of the blocks in
// which each cycle is contiguous and every other edge goes forward. The header
// of a cycle has a point too, numbered after its body, so that no lane starts
// an iteration while another is still in the one before.
//
//===----------------------------------------------------------------------===//

#include "Rewrite.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/CycleInfo.h"

using namespace llvm;
using namespace mlir::ptx;
using namespace mlir::ptx::sim;

namespace {
/// A place where lanes meet.
struct Site {
  /// The ranks of the cycles around it, outermost first, then that of its
  /// block, then its place in the block.
  SmallVector<unsigned, 4> key;
  Instruction *instruction;
  bool isHeader;
};
} // namespace

static bool isPoint(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  if (!call)
    return !isa<FenceInst>(instruction) &&
           (instruction.isAtomic() || instruction.isVolatile());
  if (call->getIntrinsicID() != Intrinsic::not_intrinsic)
    return call->isConvergent();
  return !ServiceBuilder::isServiceCall(call);
}

static std::vector<Site> findSites(Function &function) {
  CycleInfo cycles;
  cycles.compute(function);
  // A cycle has the rank of its first block in reverse post-order.
  DenseMap<const Cycle *, unsigned> cycleRanks;
  DenseSet<const Cycle *> marked;
  std::vector<Site> sites;
  unsigned rank = 0;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
    ++rank;
    SmallVector<const Cycle *> nest;
    for (const Cycle *cycle = cycles.getCycle(block); cycle;
         cycle = cycle->getParentCycle())
      nest.push_back(cycle);

    bool hasPoint = any_of(*block, isPoint);
    SmallVector<unsigned, 4> key;
    for (const Cycle *cycle : reverse(nest)) {
      key.push_back(cycleRanks.try_emplace(cycle, rank).first->second);
      if (!hasPoint || !marked.insert(cycle).second)
        continue;
      sites.push_back({key, &*cycle->getHeader()->getFirstInsertionPt(), true});
      sites.back().key.push_back(std::numeric_limits<unsigned>::max());
    }
    key.push_back(rank);
    key.push_back(0);
    for (Instruction &instruction : make_filter_range(*block, isPoint)) {
      sites.push_back({key, &instruction, false});
      ++key.back();
    }
  }
  sort(sites, [](const Site &a, const Site &b) { return a.key < b.key; });
  return sites;
}

Points sim::markPoints(Function &function, uint32_t &next) {
  Points points;
  for (const Site &site : findSites(function)) {
    uint32_t point = next++;
    ServiceBuilder builder(site.instruction);
    if (site.isHeader) {
      builder.SetInsertPoint(
          site.instruction->getParent()->getFirstInsertionPt());
      builder.call(services::converge, point);
    } else if (isa<CallInst>(site.instruction)) {
      points[site.instruction] = point;
    } else {
      builder.call(services::poll, point);
    }
  }
  return points;
}
