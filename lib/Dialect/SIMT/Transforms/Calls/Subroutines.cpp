//===- Subroutines.cpp - Calls as branches --------------------------------===//

#include "Subroutines.h"

#include "PTX/Support/LiveValues.h"
#include "Utils/CodeBuilder.h"
#include "Utils/PassDetail.h"

using namespace mlir;
using namespace mlir::simt;

namespace {
/// Values cross the switch in slots. As its arguments, each would need an
/// operand at every call.
class Linker {
public:
  explicit Linker(func::FuncOp kernel) : kernel(kernel), builder(kernel) {}

  void run(ArrayRef<Subroutine> subroutines);

private:
  SmallVector<Value> createSlots(TypeRange types) {
    return llvm::map_to_vector(
        types, [&](Type type) { return builder.createSlot(type); });
  }

  void keepLiveValuesInSlots(ArrayRef<Subroutine> subroutines);
  Value addCase(Block *destination, ValueRange slots);
  void replaceByJump(Operation *terminator, Value number, ValueRange values,
                     ValueRange slots);
  void link(const Subroutine &subroutine);

  func::FuncOp kernel;
  CodeBuilder builder;
  Block *header = nullptr;
  SmallVector<Block *> cases;
};
} // namespace

/// Leaves each call just before a branch to what followed it.
void Linker::keepLiveValuesInSlots(ArrayRef<Subroutine> subroutines) {
  DenseSet<Operation *> calls;
  for (const Subroutine &subroutine : subroutines)
    calls.insert_range(subroutine.calls);
  SmallVector<Block *> tails;
  for (Operation *call : collectBackwards<func::CallOp>(kernel)) {
    if (!calls.contains(call))
      continue;
    tails.push_back(splitAfter(call));
    builder.setInsertionPointAfter(call);
    cf::BranchOp::create(builder, call->getLoc(), tails.back(),
                         call->getResults());
  }

  SmallVector<std::pair<Value, Value>> slots;
  for (const ptx::LiveValue &live :
       ptx::findLiveValues(kernel.getBody(), tails))
    slots.emplace_back(live.value, builder.createSlot(live.value.getType()));
  ptx::demoteToSlots(slots);
}

/// Returns the number of a new case, which passes `slots` to `destination`.
Value Linker::addCase(Block *destination, ValueRange slots) {
  Value number = builder.word(static_cast<int64_t>(cases.size()));
  OpBuilder::InsertionGuard guard(builder);
  cases.push_back(builder.createBlock(destination));
  cf::BranchOp::create(builder, destination,
                       llvm::map_to_vector(slots, [&](Value slot) -> Value {
                         return memref::LoadOp::create(builder, slot,
                                                       ValueRange());
                       }));
  return number;
}

void Linker::replaceByJump(Operation *terminator, Value number,
                           ValueRange values, ValueRange slots) {
  builder.setInsertionPoint(terminator);
  for (auto [value, slot] : llvm::zip_equal(values, slots))
    memref::StoreOp::create(builder, value, slot, ValueRange());
  cf::BranchOp::create(builder, header, number);
  terminator->erase();
}

void Linker::link(const Subroutine &subroutine) {
  func::CallOp first = subroutine.calls.front();
  SmallVector<Value> arguments = createSlots(first.getOperandTypes());
  SmallVector<Value> results = createSlots(first.getResultTypes());
  Value returnPoint = builder.createSlot(builder.getI32Type());
  builder.setInsertionPointToStart(&kernel.front());
  Value entry = addCase(subroutine.entry, arguments);

  for (func::CallOp call : subroutine.calls) {
    Operation *branch = call->getBlock()->getTerminator();
    builder.setLoc(call.getLoc());
    builder.setInsertionPoint(branch);
    memref::StoreOp::create(builder, addCase(branch->getSuccessor(0), results),
                            returnPoint, ValueRange());
    replaceByJump(branch, entry, call.getOperands(), arguments);
    call.erase();
  }
  for (func::ReturnOp exit : subroutine.returns) {
    builder.setInsertionPoint(exit);
    Value number = memref::LoadOp::create(builder, returnPoint, ValueRange());
    replaceByJump(exit, number, exit.getOperands(), results);
  }
}

void Linker::run(ArrayRef<Subroutine> subroutines) {
  keepLiveValuesInSlots(subroutines);
  Operation *start = kernel.front().getTerminator();
  builder.setInsertionPoint(start);
  header = builder.addBlock(builder.getI32Type());
  // So that the loop has only one entry.
  replaceByJump(start, addCase(start->getSuccessor(0), {}), {}, {});
  for (const Subroutine &subroutine : subroutines)
    link(subroutine);
  builder.setLoc(kernel.getLoc());
  builder.setInsertionPointToEnd(header);
  builder.jumpTable(header->getArgument(0), cases);

  // Lanes that skip a call are an iteration ahead of the others.
  kernel.walk([](Operation *op) {
    if (op->hasTrait<Convergent>())
      kUnconvergedAttr.addTo(op);
  });
}

void simt::linkSubroutines(func::FuncOp kernel,
                           ArrayRef<Subroutine> subroutines) {
  Linker(kernel).run(subroutines);
}
