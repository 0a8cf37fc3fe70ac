//===- OpMutator.cpp - Mutations of ops -----------------------------------===//
//
// A change to MLIR's text nearly always breaks a type or a name. These changes
// get past the verifiers, to the passes that may expect more than they check.
//
//===----------------------------------------------------------------------===//

#include "Mutators.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/SymbolTable.h"

using namespace mlir;
using namespace mlir::ptx::fuzz;

static SmallVector<Operation *> listOps(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.getBody()->walk([&](Operation *op) { ops.push_back(op); });
  return ops;
}

/// Those of the values of `type` that dominate `user` which are easy to find.
static SmallVector<Value> listVisibleValues(Operation *user, Type type) {
  SmallVector<Value> values;
  auto addBlock = [&](Block &block, Block::iterator end) {
    llvm::append_range(values, block.getArguments());
    for (Operation &op : llvm::make_range(block.begin(), end))
      llvm::append_range(values, op.getResults());
  };
  Operation *op = user;
  do {
    addBlock(*op->getBlock(), op->getIterator());
    if (Block &entry = op->getParentRegion()->front(); &entry != op->getBlock())
      addBlock(entry, entry.end());
    op = op->getParentOp();
  } while (!op->hasTrait<OpTrait::IsIsolatedFromAbove>());
  llvm::erase_if(values, [&](Value value) { return value.getType() != type; });
  return values;
}

namespace {
class Mutator {
public:
  Mutator(ModuleOp module, ModuleOp donor, Random &random)
      : module(module), ops(listOps(module)), donorOps(listOps(donor)),
        random(random) {}

  void mutate();

private:
  void rewire(OpOperand &use);
  void retarget(Operation *branch);
  void erase(Operation *op);
  void insertCopy(Operation *original, Operation *place);
  void changeAttribute(Operation *op);
  void changeSymbols(Operation *op);

  ModuleOp module;
  SmallVector<Operation *> ops, donorOps;
  Random &random;
};
} // namespace

/// Gives `use` any value of its type.
void Mutator::rewire(OpOperand &use) {
  Type type = use.get().getType();
  SmallVector<Value> values = listVisibleValues(use.getOwner(), type);
  llvm::erase(values, use.get());
  if (!values.empty() && !random.oneIn(4))
    return use.set(random.pick(values));

  OpBuilder builder(use.getOwner());
  Location loc = use.getOwner()->getLoc();
  module.getContext()->loadDialect<arith::ArithDialect, ub::UBDialect>();
  if (!type.isSignlessInteger() || type.isInteger(0) || random.oneIn(8))
    return use.set(ub::PoisonOp::create(builder, loc, type));
  unsigned width = type.getIntOrFloatBitWidth();
  APInt value = APInt::getOneBitSet(width, random.below(width));
  use.set(arith::ConstantIntOp::create(
      builder, loc, type, random.oneIn(3) ? ~value : value - random.below(2)));
}

void Mutator::retarget(Operation *branch) {
  SmallVector<Block *> blocks(
      llvm::make_pointer_range(*branch->getParentRegion()));
  for (BlockOperand &successor : branch->getBlockOperands())
    if (successor.get()->getParent() != branch->getParentRegion() ||
        random.oneIn(2))
      successor.set(random.pick(blocks));
}

void Mutator::erase(Operation *op) {
  while (!op->use_empty())
    rewire(*op->use_begin());
  op->erase();
}

/// Puts the copy before `place`, or instead of it if both end a block.
void Mutator::insertCopy(Operation *original, Operation *place) {
  // A symbol mostly belongs at the top, under a name of its own.
  bool isSymbol = isa<SymbolOpInterface>(original);
  if (isSymbol && !random.oneIn(8))
    place = module.getBody()->findAncestorOpInBlock(*place);
  Operation *copy = OpBuilder(place).clone(*original);
  if (isSymbol)
    SymbolTable::setSymbolName(copy, "s" + std::to_string(random.below(100)));

  SmallVector<OpOperand *> foreignUses;
  copy->walk([&](Operation *op) {
    changeSymbols(op);
    for (OpOperand &use : op->getOpOperands())
      if (!copy->isAncestor(use.get().getParentRegion()->getParentOp()))
        foreignUses.push_back(&use);
  });
  for (OpOperand *use : foreignUses)
    rewire(*use);
  retarget(copy);
  if (copy->hasTrait<OpTrait::IsTerminator>())
    return erase(&place->getBlock()->back() == place ? place : copy);

  // A result that nothing uses would soon be dropped.
  for (Value result : copy->getResults())
    for (Operation *later = place; later; later = later->getNextNode())
      for (OpOperand &use : later->getOpOperands())
        if (use.get().getType() == result.getType() && result.use_empty())
          use.set(result);
}

/// Points the symbols that `op` refers to at any of the module's.
void Mutator::changeSymbols(Operation *op) {
  auto symbols = llvm::to_vector(module.getOps<SymbolOpInterface>());
  if (symbols.empty())
    return;
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](FlatSymbolRefAttr) {
    return FlatSymbolRefAttr::get(random.pick(symbols).getNameAttr());
  });
  op->setAttrs(cast<DictionaryAttr>(replacer.replace(op->getAttrDictionary())));
}

/// Drops an attribute, or takes one from an op of the same kind.
void Mutator::changeAttribute(Operation *op) {
  auto peers = llvm::filter_to_vector(donorOps, [&](Operation *peer) {
    return peer->getName() == op->getName();
  });
  Operation *source = peers.empty() ? op : random.pick(peers);
  ArrayRef<NamedAttribute> attributes = source->getAttrDictionary().getValue();
  if (attributes.empty())
    return;
  NamedAttribute attribute = random.pick(attributes);
  // No text could say that an attribute with a default value is absent.
  if (op->getAttr(attribute.getName()) != attribute.getValue())
    op->setAttr(attribute.getName(), attribute.getValue());
  else if (isa<UnitAttr>(attribute.getValue()))
    op->removeAttr(attribute.getName());
  else
    op->removeDiscardableAttr(attribute.getName());
}

void Mutator::mutate() {
  if (ops.empty() || donorOps.empty())
    return;
  Operation *op = random.pick(ops);
  switch (random.below(8)) {
  case 0:
    if (op->getNumOperands() != 0)
      rewire(op->getOpOperand(random.below(op->getNumOperands())));
    return retarget(op);
  case 1:
    if (!isa<FunctionOpInterface>(op) || random.oneIn(2))
      return erase(op);
    // Leaves a declaration.
    op->getRegion(0).dropAllReferences();
    op->getRegion(0).getBlocks().clear();
    return SymbolTable::setSymbolVisibility(op,
                                            SymbolTable::Visibility::Private);
  case 2:
    return changeAttribute(op);
  case 3:
    if (random.oneIn(4))
      module->setAttrs(donorOps.back()->getParentOp()->getAttrDictionary());
    return changeSymbols(op);
  default:
    return insertCopy(random.pick(donorOps), op);
  }
}

void ptx::fuzz::mutateOps(ModuleOp module, ModuleOp donor, Random &random) {
  Mutator(module, donor, random).mutate();
}
