//===- Polls.cpp - Polling by cache operators -----------------------------===//
//
// `.cg` is only a hint, but it bypasses NVIDIA's incoherent caches, and code
// from before the memory model polls with it:
//
//   wait: ld.global.cg.u32 v, [flag];
//         setp.eq.u32 p, v, 0;
//         @p bra wait;
//
// Other code streams data with it. That stays weak, which can be much cheaper.
//
//===----------------------------------------------------------------------===//

#include "Polls.h"

#include "PTX/Dialect/PTX/IR/MemoryOps.h"
#include "PTX/Dialect/PTX/IR/ModuleOps.h"
#include "PTX/Support/Parallel.h"
#include "PTX/Support/SparseSolver.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SCCIterator.h"

using namespace mlir;
using namespace mlir::ptx;

template <typename OpT>
static bool mayBeGlobal(OpT op) {
  return op.getSpace().value_or(StateSpace::Global) == StateSpace::Global;
}

/// Whether `use` chooses a path, or goes where that cannot be ruled out: to
/// another function, or to the thread's own memory.
static bool mayDecide(OpOperand &use) {
  Operation *user = use.getOwner();
  if (auto store = dyn_cast<StOp>(user))
    return &use == &store.getValueMutable() &&
           store.getSpace() != StateSpace::Global &&
           store.getSpace() != StateSpace::Shared;
  if (auto branch = dyn_cast<BranchOpInterface>(user))
    return !branch.getSuccessorBlockArgument(use.getOperandNumber());
  return isa<CallOpInterface>(user) || user->hasTrait<OpTrait::IsTerminator>();
}

/// The values that go into a use that `mayDecide` in one of `blocks`.
static SetVector<Value> findDecidingValues(const DenseSet<Block *> &blocks) {
  SetVector<Value> values;
  for (Block *block : blocks)
    for (Operation &op : *block)
      for (OpOperand &use : op.getOpOperands())
        if (mayDecide(use))
          values.insert(use.get());

  for (size_t next = 0; next < values.size(); ++next) {
    if (auto argument = dyn_cast<BlockArgument>(values[next]))
      values.insert_range(getIncomingValues(argument));
    else
      values.insert_range(values[next].getDefiningOp()->getOperands());
  }
  return values;
}

/// The blocks that a thread may run again. A caller may repeat any.
static DenseSet<Block *> findRepeatedBlocks(FuncOp function) {
  DenseSet<Block *> blocks;
  for (auto scc = llvm::scc_begin(&function.getBody()); !scc.isAtEnd(); ++scc)
    if (scc.hasCycle() || !function.getKernel())
      blocks.insert_range(*scc);
  return blocks;
}

/// Whether `value` is evidently the same each time that `repeated` computes it.
static bool isInvariant(Value value, const DenseSet<Block *> &repeated,
                        unsigned depth = 4) {
  if (!repeated.contains(value.getParentBlock()))
    return true;
  Operation *op = value.getDefiningOp();
  auto load = dyn_cast_if_present<LdOp>(op);
  if (!op || depth == 0 ||
      !(load ? load.getSpace() == StateSpace::Param : isMemoryEffectFree(op)))
    return false;
  return llvm::all_of(op->getOperands(), [&](Value operand) {
    return isInvariant(operand, repeated, depth - 1);
  });
}

template <typename OpT>
static void makeRelaxed(OpT op) {
  op.setCacheOperator(std::nullopt);
  // With a scope, all 128 bits would have to be one atomic.
  if (op.getDtype() == DataType::B128)
    return op.setOrder(MemoryOrder::Volatile);
  op.setOrder(MemoryOrder::Relaxed);
  op.setScope(Scope::Gpu);
}

void ptx::strengthenPolls(ModuleOp module) {
  llvm::MapVector<FuncOp, SmallVector<LdOp>> loads;
  SmallVector<StOp> stores;
  for (Operation *op : collectOps<LdOp, StOp>(module)) {
    auto function = dyn_cast<FuncOp>(op->getParentOp());
    auto load = dyn_cast<LdOp>(op);
    auto store = dyn_cast<StOp>(op);
    if (load && function && mayBeGlobal(load) && !load.getNc() &&
        load.getCacheOperator() == CacheOperator::Cg)
      loads[function].push_back(load);
    else if (store && mayBeGlobal(store) &&
             (store.getCacheOperator() == CacheOperator::Cg ||
              store.getCacheOperator() == CacheOperator::Wt))
      stores.push_back(store);
  }

  bool hasPoll = false;
  for (auto &[function, candidates] : loads) {
    DenseSet<Block *> repeated = findRepeatedBlocks(function);
    SetVector<Value> deciding = findDecidingValues(repeated);
    for (LdOp load : candidates) {
      if (!repeated.contains(load->getBlock()) ||
          !(deciding.contains(load) ||
            isInvariant(load.getAddress(), repeated)))
        continue;
      makeRelaxed(load);
      hasPoll = true;
    }
  }
  if (hasPoll)
    llvm::for_each(stores, makeRelaxed<StOp>);
}
