//===- Coalescing.cpp - Finds the moves that can be left out --------------===//

#include "Coalescing.h"

#include "CodeWriter.h"
#include "PTX/Dialect/PTX/IR/Instruction.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace mlir::ptx;

void ptx::findStableReads(Block &block, DenseSet<Operation *> &reads) {
  // Times count down from the end of the block; 0 is after it.
  DenseMap<Operation *, unsigned> neededUntil;
  DenseMap<Value, unsigned> nextWrite;
  unsigned now = 0;
  for (Operation &op : llvm::reverse(block)) {
    unsigned lastUse = ++now;
    // The results of these ops can share the registers of their operands.
    if (isa<ReadOp, BitcastOp, PackOp, ExtractOp, InsertOp>(op))
      for (Operation *user : op.getUsers())
        lastUse = std::min(lastUse, neededUntil.lookup(user));
    neededUntil[&op] = lastUse;

    if (auto read = dyn_cast<ReadOp>(op);
        read && lastUse != 0 && lastUse >= nextWrite.lookup(read.getReg()))
      reads.insert(read);
    op.walk([&](WriteOp write) { nextWrite[write.getReg()] = now; });
  }
}

SmallVector<DirectWrite> ptx::findDirectWrites(Operation *op) {
  // For each value that is some parts of a result: the result and the first.
  llvm::SmallDenseMap<Value, std::pair<Value, unsigned>> origins;
  size_t numPendingUses = 0;
  auto track = [&](Value value, Value result, unsigned firstPart) {
    origins[value] = {result, firstPart};
    numPendingUses += value.getNumUses();
  };
  for (Value result : op->getResults())
    track(result, result, 0);

  SmallVector<DirectWrite> writes;
  llvm::SmallDenseSet<Value> written;
  for (Operation *next = op->getNextNode(); numPendingUses != 0;
       next = next->getNextNode(), --numPendingUses) {
    if (!isa_and_present<WriteOp, BitcastOp, ExtractOp>(next) ||
        !origins.contains(next->getOperand(0)))
      return {};
    Value source = next->getOperand(0);
    auto [result, firstPart] = origins.lookup(source);
    if (auto write = dyn_cast<WriteOp>(next)) {
      if (!written.insert(write.getReg()).second)
        return {};
      writes.push_back({result, firstPart, write.getReg()});
      continue;
    }
    Value derived = next->getResult(0);
    if (getPartWidth(derived.getType()) != getPartWidth(source.getType()))
      return {};
    auto extract = dyn_cast<ExtractOp>(next);
    track(derived, result, firstPart + (extract ? extract.getIndex() : 0));
  }
  return writes;
}

namespace {
/// The carry that an instruction takes, and the one that it gives.
struct Carries {
  Value in, out;
};
} // namespace

static Carries getCarries(Operation *op) {
  auto instruction = dyn_cast<InstructionOpInterface>(op);
  if (!instruction)
    return {};
  const InstructionSyntax &syntax = instruction.getSyntax();
  Carries carries;
  if (syntax.findArgument("carry_in"))
    carries.in = op->getOperands().back();
  if (op->getNumResults() == 2 &&
      syntax.getResults().back().name == "carry_out")
    carries.out = op->getResult(1);
  return carries;
}

/// Imported code keeps all its carries in one register and uses it for nothing
/// else. Returns that register and its values, or nothing.
static DenseSet<Value> findCarryRegister(Region &body) {
  DenseSet<Value> values;
  DenseSet<Value> registers;
  bool isPlain = true;
  body.walk([&](Operation *op) {
    auto [in, out] = getCarries(op);
    if (in) {
      auto read = in.getDefiningOp<ReadOp>();
      isPlain &= read && in.hasOneUse() && read->getNextNode() == op;
      if (read)
        registers.insert(read.getReg());
      values.insert(in);
    }
    if (out) {
      SmallVector<DirectWrite> writes = findDirectWrites(op);
      isPlain &=
          out.hasOneUse() && !writes.empty() && writes.back().result == out;
      if (!writes.empty())
        registers.insert(writes.back().reg);
      values.insert(out);
    }
  });
  if (!isPlain || registers.size() != 1 ||
      registers.begin()->getNumUses() != values.size())
    return {};
  values.insert(*registers.begin());
  return values;
}

DenseSet<Value> ptx::findImplicitCarries(Region &body) {
  DenseSet<Value> implicit = findCarryRegister(body);
  if (!implicit.empty())
    return implicit;
  for (Block &block : body) {
    Value inFlag;
    for (Operation &op : block) {
      auto [in, out] = getCarries(&op);
      if (in && in == inFlag && in.hasOneUse())
        implicit.insert(in);
      if (in || out || op.getNumRegions() != 0 || isa<CallOpInterface>(op))
        inFlag = out;
      if (out && out.use_empty())
        implicit.insert(out);
    }
  }
  return implicit;
}
