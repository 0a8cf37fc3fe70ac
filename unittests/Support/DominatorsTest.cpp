//===- DominatorsTest.cpp - Random graphs against MLIR's tree -------------===//

#include "PTX/Support/Dominators.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "gtest/gtest.h"

#include <random>

using namespace mlir;
using namespace mlir::ptx;

/// Most edges lead a little further on, which makes the tree deep.
static OwningOpRef<func::FuncOp> createFunction(MLIRContext &context,
                                                unsigned seed) {
  std::mt19937 random(seed);
  ImplicitLocOpBuilder builder(UnknownLoc::get(&context), &context);
  auto function = func::FuncOp::create(
      builder, "f", builder.getFunctionType(builder.getI1Type(), {}));
  SmallVector<Block *> blocks = {function.addEntryBlock()};
  size_t count = 1 + random() % 40;
  while (blocks.size() <= count)
    blocks.push_back(function.addBlock());
  for (size_t index : llvm::seq(blocks.size())) {
    auto pick = [&] {
      size_t distance = random() % (random() % 4 == 0 ? count : 3);
      return blocks[1 + (index + distance) % count];
    };
    builder.setInsertionPointToEnd(blocks[index]);
    Block *first = pick();
    cf::CondBranchOp::create(builder, function.getArgument(0), first, pick());
  }
  return function;
}

static void compareWithUpstream(Region &body) {
  Dominators ours(body);
  DominanceInfo theirs;
  EXPECT_TRUE(llvm::equal(ours.getPostOrder(), llvm::post_order(&body)));
  SmallVector<Block *> order = ours.getTreeOrder();
  ASSERT_EQ(order.size(), ours.getPostOrder().size());
  for (auto [place, block] : llvm::enumerate(order)) {
    DominanceInfoNode *parent = theirs.getNode(block)->getIDom();
    EXPECT_EQ(ours.getImmediateDominator(block),
              parent ? parent->getBlock() : nullptr);
    for (auto [otherPlace, other] : llvm::enumerate(order)) {
      EXPECT_EQ(ours.dominates(block, other), theirs.dominates(block, other));
      EXPECT_TRUE(!theirs.dominates(block, other) || place <= otherPlace);
    }
  }
}

TEST(Dominators, AgreeWithUpstream) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<cf::ControlFlowDialect, func::FuncDialect>();
  for (unsigned seed = 0; seed < 3000 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    compareWithUpstream(createFunction(context, seed)->getBody());
  }
}
