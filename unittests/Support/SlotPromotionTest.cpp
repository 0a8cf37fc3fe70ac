//===- SlotPromotionTest.cpp - SSA for random graphs ----------------------===//

#include "PTX/Support/SlotPromotion.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "gtest/gtest.h"

#include <random>

using namespace mlir;
using namespace mlir::ptx;

namespace {
constexpr unsigned kSlots = 3;

/// A function whose blocks copy, change and observe slots, and branch anywhere.
class RandomFunction {
public:
  RandomFunction(MLIRContext &context, unsigned seed)
      : random(seed), builder(UnknownLoc::get(&context), &context) {
    function = func::FuncOp::create(
        builder, "f", builder.getFunctionType(builder.getI1Type(), {}));
    SmallVector<Block *> blocks = {function->addEntryBlock()};
    for (unsigned count = 1 + random() % 12; count != 0; --count)
      blocks.push_back(function->addBlock());
    for (unsigned count = kSlots; count != 0; --count)
      promoter.addSlot(builder.getI32Type(), builder.getLoc());

    for (Block *block : blocks) {
      builder.setInsertionPointToEnd(block);
      for (unsigned count = random() % 3; count != 0; --count)
        addStep(steps[block]);
      Block *first = blocks[1 + random() % (blocks.size() - 1)];
      Block *second = blocks[1 + random() % (blocks.size() - 1)];
      cf::CondBranchOp::create(builder, function->getArgument(0), first,
                               second);
    }
    promoter.promote(function->getBody(),
                     [](OpBuilder &start, Location loc, Type type) -> Value {
                       return arith::ConstantIntOp::create(start, loc, type, 0);
                     });
  }

  func::FuncOp get() { return *function; }

  /// Follows a random path, both with slots and with the promoted values.
  void checkPath() {
    std::array<unsigned, kSlots> slots = {};
    DenseMap<Value, unsigned> values;
    unsigned fresh = 0;
    Block *block = &function->front();
    for (unsigned length = 0; length < 40; ++length) {
      for (Step &step : steps[block]) {
        ASSERT_EQ(values.lookup(step.use->getOperand(0)), slots[step.source]);
        values[step.use->getResult(0)] = ++fresh;
        slots[step.target] = step.isCopy ? slots[step.source] : fresh;
      }
      auto branch = cast<BranchOpInterface>(block->getTerminator());
      unsigned taken = random() % 2;
      auto passed = llvm::map_to_vector(
          branch.getSuccessorOperands(taken).getForwardedOperands(),
          [&](Value value) { return values.lookup(value); });
      block = block->getSuccessor(taken);
      for (auto [argument, value] :
           llvm::zip_equal(block->getArguments(), passed))
        values[argument] = value;
    }
  }

private:
  /// Reads `source` for `use`, and writes either value to `target`.
  struct Step {
    unsigned source;
    unsigned target;
    bool isCopy;
    Operation *use;
  };

  void addStep(SmallVector<Step> &list) {
    unsigned source = random() % kSlots, target = random() % kSlots;
    bool isCopy = random() % 2 == 0;
    Value read = arith::ConstantIntOp::create(builder, -1, 32);
    Value use = arith::AddIOp::create(builder, read, read);
    Operation *write = arith::SubIOp::create(builder, isCopy ? read : use, use);
    promoter.addRead(source, read.getDefiningOp());
    promoter.addWrite(target, write->getOpOperand(0));
    list.push_back({source, target, isCopy, use.getDefiningOp()});
  }

  std::mt19937 random;
  ImplicitLocOpBuilder builder;
  OwningOpRef<func::FuncOp> function;
  SlotPromoter promoter;
  DenseMap<Block *, SmallVector<Step>> steps;
};
} // namespace

TEST(SlotPromotion, ReadsSeeTheLastWriteOnAnyPath) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<arith::ArithDialect, cf::ControlFlowDialect,
                      func::FuncDialect>();
  for (unsigned seed = 0; seed < 500; ++seed) {
    SCOPED_TRACE(seed);
    RandomFunction function(context, seed);
    ASSERT_TRUE(succeeded(verify(function.get())));
    for (unsigned path = 0; path < 4; ++path)
      function.checkPath();
  }
}
