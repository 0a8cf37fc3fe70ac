//===- SimplifyBranches.cpp - Control flow cleanup in linear time ---------===//
//
// The attributes of a branch, such as the hint not to unroll a loop, describe
// the code of its block. So when a branch is removed, they move to the branch
// that now ends that code.
//
//===----------------------------------------------------------------------===//

#include "PTX/Support/SimplifyBranches.h"

#include "PTX/Support/DeadCode.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;

static MutableOperandRange getPassed(Operation *branch, unsigned successor) {
  return cast<BranchOpInterface>(branch)
      .getSuccessorOperands(successor)
      .getMutableForwardedOperands();
}

static MutableOperandRange getPassed(BlockOperand &edge) {
  return getPassed(edge.getOwner(), edge.getOperandNumber());
}

static void handOverAttributes(Operation *from, Operation *to) {
  if (to->getNumSuccessors() == 0)
    return;
  for (NamedAttribute attribute : from->getDiscardableAttrs())
    to->setDiscardableAttr(attribute.getName(), attribute.getValue());
}

static void replaceByJump(Operation *branch, Block *target, ValueRange values) {
  OpBuilder builder(branch);
  handOverAttributes(
      branch, cf::BranchOp::create(builder, branch->getLoc(), target, values));
  branch->erase();
}

/// The index of the one edge that `branch` can take, if there is one.
static std::optional<unsigned> findTakenEdge(Operation *branch) {
  APInt constant;
  if (matchPattern(branch->getOperand(0), m_ConstantInt(&constant))) {
    auto table = dyn_cast<cf::SwitchOp>(branch);
    if (!table)
      return constant.isZero() ? 1 : 0;
    if (DenseIntElementsAttr cases = table.getCaseValuesAttr())
      for (auto [index, number] : llvm::enumerate(cases))
        if (number == constant)
          return index + 1;
    return 0;
  }
  auto isLikeFirst = [&](BlockOperand &edge) {
    return edge.get() == branch->getSuccessor(0) &&
           llvm::equal(OperandRange(getPassed(edge)),
                       OperandRange(getPassed(branch, 0)));
  };
  if (llvm::all_of(llvm::drop_begin(branch->getBlockOperands()), isLikeFirst))
    return 0;
  return std::nullopt;
}

static bool foldBranch(Operation *branch) {
  if (!isa<cf::CondBranchOp, cf::SwitchOp>(branch))
    return false;
  if (std::optional<unsigned> taken = findTakenEdge(branch)) {
    replaceByJump(branch, branch->getSuccessor(*taken),
                  OperandRange(getPassed(branch, *taken)));
    return true;
  }

  auto fork = dyn_cast<cf::CondBranchOp>(branch);
  if (!fork || fork.getTrueDest() != fork.getFalseDest() ||
      !fork.getTrueDest()->getUniquePredecessor())
    return false;
  OpBuilder builder(fork);
  SmallVector<Value> values;
  for (auto [ifTrue, ifFalse] :
       llvm::zip_equal(fork.getTrueOperands(), fork.getFalseOperands()))
    values.push_back(builder.createOrFold<arith::SelectOp>(
        fork.getLoc(), fork.getCondition(), ifTrue, ifFalse));
  replaceByJump(fork, fork.getTrueDest(), values);
  return true;
}

namespace {
/// Turns a long switch into a binary search among short ones. Reaching or
/// changing the operands of one case takes time in proportion to all, and
/// SPIR-V would test the cases one by one.
class SwitchSplitter {
public:
  static constexpr size_t kMaxCases = 64;

  explicit SwitchSplitter(cf::SwitchOp table)
      : table(table), builder(table.getLoc(), table) {}

  void split() {
    SmallVector<Case, 0> cases;
    ValueRange operands =
        table->getOperands().drop_front(1 + table.getDefaultOperands().size());
    for (auto [number, target] :
         llvm::zip_equal(table.getCaseValuesAttr().getValues<APInt>(),
                         table.getCaseDestinations())) {
      unsigned count = target->getNumArguments();
      cases.push_back({number, target, operands.take_front(count)});
      operands = operands.drop_front(count);
    }
    llvm::sort(cases, [](const Case &lhs, const Case &rhs) {
      return lhs.number.ult(rhs.number);
    });
    handOverAttributes(table, search(cases));
    table.erase();
  }

private:
  struct Case {
    APInt number;
    Block *target;
    ValueRange operands;
  };

  Operation *search(ArrayRef<Case> cases) {
    Value flag = table.getFlag();
    if (cases.size() <= kMaxCases)
      return cf::SwitchOp::create(
          builder, flag, table.getDefaultDestination(),
          table.getDefaultOperands(),
          llvm::map_to_vector(cases, [](const Case &c) { return c.number; }),
          llvm::map_to_vector(cases, [](const Case &c) { return c.target; }),
          llvm::map_to_vector(cases, [](const Case &c) { return c.operands; }));

    auto searchInBlock = [&](ArrayRef<Case> half) {
      OpBuilder::InsertionGuard guard(builder);
      Block *block =
          builder.createBlock(table->getParentRegion(),
                              std::next(table->getBlock()->getIterator()));
      search(half);
      return block;
    };
    size_t middle = cases.size() / 2;
    Block *upper = searchInBlock(cases.drop_front(middle));
    Block *lower = searchInBlock(cases.take_front(middle));
    Value isLower = arith::CmpIOp::create(
        builder, arith::CmpIPredicate::ult, flag,
        arith::ConstantIntOp::create(builder, flag.getType(),
                                     cases[middle].number));
    return cf::CondBranchOp::create(builder, isLower, lower, upper);
  }

  cf::SwitchOp table;
  ImplicitLocOpBuilder builder;
};
} // namespace

/// If `block` does nothing but jump, redirects its incoming edges to its
/// successor and erases it.
static bool bypass(Block *block) {
  auto jump = dyn_cast<cf::BranchOp>(block->front());
  if (!jump || block->isEntryBlock() || jump.getDest() == block)
    return false;
  for (BlockArgument argument : block->getArguments())
    if (llvm::any_of(argument.getUsers(),
                     [&](Operation *user) { return user != jump; }))
      return false;
  if (jump.getDest()->getSinglePredecessor())
    handOverAttributes(jump, &jump.getDest()->back());

  for (BlockOperand &edge : llvm::make_early_inc_range(block->getUses())) {
    edge.set(jump.getDest());
    if (block->args_empty() && jump->getNumOperands() == 0)
      continue;
    MutableOperandRange passed = getPassed(edge);
    passed.assign(llvm::map_to_vector(jump->getOperands(), [&](Value value) {
      auto argument = dyn_cast<BlockArgument>(value);
      return argument && argument.getOwner() == block
                 ? passed[argument.getArgNumber()].get()
                 : value;
    }));
  }
  block->erase();
  return true;
}

/// Replaces each argument that gets the same value on every edge, apart from
/// edges that pass the argument itself.
static bool replaceUniformArguments(Block *block) {
  if (block->args_empty() || block->isEntryBlock())
    return false;
  SmallVector<Value> values(block->getNumArguments());
  BitVector isUniform(values.size(), true);
  for (BlockOperand &edge : block->getUses()) {
    for (auto [index, passed] : llvm::enumerate(getPassed(edge))) {
      if (passed.get() == block->getArgument(index))
        continue;
      if (values[index] && values[index] != passed.get())
        isUniform.reset(index);
      values[index] = passed.get();
    }
  }
  if (isUniform.none())
    return false;
  // The block is reachable, so none of these values is one of the arguments
  // being replaced.
  for (unsigned index : isUniform.set_bits())
    block->getArgument(index).replaceAllUsesWith(values[index]);
  ptx::eraseBlockArguments(*block, isUniform);
  return true;
}

/// Appends `block`, which has no arguments left, to the block that jumps to it.
static void joinPredecessor(Block *block) {
  Block *previous = block->getSinglePredecessor();
  if (!previous || !isa<cf::BranchOp>(previous->back()))
    return;
  handOverAttributes(&previous->back(), &block->back());
  previous->back().erase();
  previous->getOperations().splice(previous->end(), block->getOperations());
  block->erase();
}

/// Erases the unreachable blocks, and gives the others in post-order.
static SmallVector<Block *> keepReachable(Region &body) {
  llvm::SmallPtrSet<Block *, 32> reached;
  SmallVector<Block *> order, unreachable;
  for (Block *block : llvm::post_order_ext(&body.front(), reached))
    order.push_back(block);
  for (Block &block : body) {
    if (reached.contains(&block))
      continue;
    block.dropAllReferences();
    unreachable.push_back(&block);
  }
  for (Block *block : unreachable)
    block->erase();
  return order;
}

LogicalResult ptx::checkBranches(Region &body) {
  for (Block &block : body)
    if (block.getNumSuccessors() != 0 &&
        !isa<cf::BranchOp, cf::CondBranchOp, cf::SwitchOp>(block.back()))
      return block.back().emitOpError("is not a branch of the cf dialect");
  return success();
}

ptx::BranchChange ptx::simplifyBranches(Region &body) {
  for (Block &block : body)
    if (auto table = dyn_cast<cf::SwitchOp>(block.back()))
      if (table.getCaseDestinations().size() > SwitchSplitter::kMaxCases)
        SwitchSplitter(table).split();
  // Backwards, so that a whole nest of empty branches collapses, and each edge
  // moves once.
  DenseSet<Block *> reachedByBackEdge;
  size_t numBlocks = body.getBlocks().size();
  SmallVector<Block *> order = keepReachable(body);
  bool hasNewEdges = order.size() != numBlocks;
  for (Block *block : order) {
    hasNewEdges |= foldBranch(&block->back());
    // Keep a loop's header. If it merged with the header of an inner loop, the
    // lanes of a warp would no longer reconverge at each outer iteration.
    bool isHeader = reachedByBackEdge.contains(block);
    reachedByBackEdge.insert_range(block->getSuccessors());
    if (!isHeader)
      hasNewEdges |= bypass(block);
  }
  if (hasNewEdges)
    order = keepReachable(body);
  // Forwards, so that each op moves once.
  bool hasNewOperands = false;
  for (Block *block : llvm::reverse(order)) {
    hasNewOperands |= replaceUniformArguments(block);
    joinPredecessor(block);
  }
  if (hasNewOperands)
    return BranchChange::Operands;
  return hasNewEdges ? BranchChange::Edges : BranchChange::None;
}
