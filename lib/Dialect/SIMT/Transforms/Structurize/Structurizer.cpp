//===- Structurizer.cpp - From a CFG to nested regions --------------------===//
//
// The structuriser walks forward through the CFG, holding a frontier: the edges
// that a thread may be on at the current point of the new code, each with the
// condition under which it is. Once all forward edges into a block are in the
// frontier, the block is emitted under their condition, and its own edges take
// their place. So every block is emitted once, at the innermost level that all
// paths to it share, which is also where threads reconverge.
//
//===----------------------------------------------------------------------===//

#include "Structurizer.h"

#include "Frontier.h"
#include "LoopForest.h"
#include "PTX/Dialect/SIMT/IR/Attributes.h"
#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "llvm/ADT/MapVector.h"

#include <queue>

using namespace mlir;
using namespace mlir::simt;

/// Deeper than this, blocks follow one another under flags instead of nesting,
/// which keeps a long chain of branches within SPIR-V's limit.
static constexpr unsigned kMaxNesting = 48;

namespace {
struct Break {
  BreakIfOp op;
  Edge edge;
};

/// The block of the new code that is being filled, and its context.
struct Level {
  Block *block;
  const CFGLoop *loop = nullptr;
  /// Set at a loop's top level, the only place that can break from it.
  SmallVector<Break> *breaks = nullptr;
  unsigned depth = 0;
};

/// The results of an `scf.if` or `simt.loop` that is yet to be created.
struct Results {
  /// Asks for a result that takes `values`, one from each exit of the op, and
  /// is to be stored in `destination`. A null value stands for poison.
  void add(Type type, ArrayRef<Value> values, Value *destination) {
    types.push_back(type);
    sources.emplace_back(values);
    destinations.push_back(destination);
  }

  SmallVector<Type> types;
  SmallVector<SmallVector<Value, 2>> sources;
  /// Null for a value that blocks still to be emitted use directly.
  SmallVector<Value *> destinations;
};

class Structurizer {
public:
  Structurizer(func::FuncOp function, Block *exit)
      : body(function.getBody()), exit(exit),
        threadExit(getKernelAttr(function) ? exit : nullptr),
        forest(body, threadExit), builder(function.getLoc(), function) {}

  void run(TypeRange resultTypes);

private:
  Frontier emitSequence(Frontier frontier, const Level &level);
  Frontier emitArm(Edge edge, const Level &level);
  Frontier emitTarget(const Edge &edge, const Level &level);
  Frontier emitBlock(Block *block, ValueRange arguments, const Level &level);
  Frontier emitLoop(const Edge &edge, const Level &level);
  void emitIf(Edge taken, Frontier &frontier, const Level &level);
  bool emitExit(const Edge &edge, bool isOnlyEdge, const Level &level);
  Frontier finishLoop(const Edge &entry, std::unique_ptr<Block> loopBody,
                      ArrayRef<Break> breaks, bool noUnroll);

  Frontier getEdges(Operation *terminator);
  void addEdge(Frontier &frontier, Edge edge);
  bool isReady(const Edge &edge, const Level &level) const;

  SmallVector<Value> findEscapingValues(Block &block);
  SmallVector<Value> getSources(const Results &results, unsigned exitIndex);
  void distribute(const Results &results, Operation *op);
  bool isUnemitted(OpOperand &use);

  Value negate(Value condition) {
    return builder.createOrFold<arith::XOrIOp>(condition, always);
  }
  Value getPoison(Type type);

  Region &body;
  Block *exit;
  Block *threadExit;
  LoopForest forest;
  ImplicitLocOpBuilder builder;
  Block *top = nullptr;
  Value always, never;
  DenseMap<Type, Value> poisons;
};
} // namespace

//===----------------------------------------------------------------------===//
// Values that leave a region
//===----------------------------------------------------------------------===//

Value Structurizer::getPoison(Type type) {
  Value &poison = poisons[type];
  if (!poison) {
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(top);
    poison = ub::PoisonOp::create(builder, type);
  }
  return poison;
}

/// Emitted code is in blocks that are not yet in the function's body.
bool Structurizer::isUnemitted(OpOperand &use) {
  for (Operation *op = use.getOwner(); op; op = op->getParentOp())
    if (op->getParentRegion() == &body)
      return true;
  return false;
}

/// The values of a finished block that dominated, in the CFG, uses that will
/// now lie outside its region.
SmallVector<Value> Structurizer::findEscapingValues(Block &block) {
  SmallVector<Value> escaping;
  auto collect = [&](ValueRange values) {
    for (Value value : values)
      if (llvm::any_of(value.getUses(),
                       [&](OpOperand &use) { return isUnemitted(use); }))
        escaping.push_back(value);
  };
  collect(block.getArguments());
  for (Operation &op : block)
    collect(op.getResults());
  return escaping;
}

SmallVector<Value> Structurizer::getSources(const Results &results,
                                            unsigned exitIndex) {
  SmallVector<Value> values;
  for (auto [type, sources] : llvm::zip_equal(results.types, results.sources))
    values.push_back(sources[exitIndex] ? sources[exitIndex] : getPoison(type));
  return values;
}

void Structurizer::distribute(const Results &results, Operation *op) {
  for (auto [result, sources, destination] : llvm::zip_equal(
           op->getResults(), results.sources, results.destinations)) {
    if (destination) {
      *destination = result;
      continue;
    }
    for (Value source : sources)
      if (source)
        source.replaceUsesWithIf(
            result, [&](OpOperand &use) { return isUnemitted(use); });
  }
}

/// Sets the arguments of `merged`. `edges` has an entry for each exit of a new
/// op: its edge to the same target, or null. An argument that differs between
/// the edges, or is defined in one of the blocks `inner`, becomes a result of
/// the op.
static void mergeArguments(Edge &merged, ArrayRef<const Edge *> edges,
                           ArrayRef<Block *> inner, Results &results) {
  merged.arguments.resize(merged.target->getNumArguments());
  merged.count = 0;
  for (const Edge *edge : edges)
    merged.count += edge ? edge->count : 0;
  for (auto [index, argument] : llvm::enumerate(merged.arguments)) {
    SmallVector<Value, 2> sources;
    bool needsResult = false;
    for (const Edge *edge : edges) {
      Value source = edge ? edge->arguments[index] : nullptr;
      sources.push_back(source);
      if (!source)
        continue;
      needsResult |= (argument && argument != source) ||
                     llvm::is_contained(inner, source.getParentBlock());
      argument = source;
    }
    if (needsResult)
      results.add(argument.getType(), sources, &argument);
  }
}

//===----------------------------------------------------------------------===//
// Blocks
//===----------------------------------------------------------------------===//

void Structurizer::addEdge(Frontier &frontier, Edge edge) {
  Edge *twin = frontier.find(edge.target);
  if (!twin)
    return frontier.put(std::move(edge));
  for (auto [kept, added] : llvm::zip_equal(twin->arguments, edge.arguments))
    kept = builder.createOrFold<arith::SelectOp>(edge.condition, added, kept);
  twin->condition =
      builder.createOrFold<arith::OrIOp>(twin->condition, edge.condition);
  ++twin->count;
}

Frontier Structurizer::getEdges(Operation *terminator) {
  SmallVector<Value> conditions = {always};
  if (auto branch = dyn_cast<cf::CondBranchOp>(terminator)) {
    conditions = {branch.getCondition(), negate(branch.getCondition())};
  } else if (auto table = dyn_cast<cf::SwitchOp>(terminator)) {
    Value anyCase = never;
    if (DenseIntElementsAttr cases = table.getCaseValuesAttr()) {
      for (IntegerAttr number : cases.getValues<IntegerAttr>()) {
        conditions.push_back(arith::CmpIOp::create(
            builder, arith::CmpIPredicate::eq, table.getFlag(),
            arith::ConstantOp::create(builder, number)));
        anyCase =
            builder.createOrFold<arith::OrIOp>(conditions.back(), anyCase);
      }
    }
    conditions.front() = negate(anyCase);
  }

  Frontier frontier;
  auto branch = cast<BranchOpInterface>(terminator);
  for (auto [index, condition] : llvm::enumerate(conditions))
    addEdge(frontier,
            {terminator->getSuccessor(index), condition,
             llvm::to_vector(
                 branch.getSuccessorOperands(index).getForwardedOperands())});
  return frontier;
}

Frontier Structurizer::emitBlock(Block *block, ValueRange arguments,
                                 const Level &level) {
  for (auto [argument, value] :
       llvm::zip_equal(block->getArguments(), arguments))
    argument.replaceAllUsesWith(value);
  Operation *terminator = block->getTerminator();
  level.block->getOperations().splice(level.block->end(),
                                      block->getOperations(), block->begin(),
                                      terminator->getIterator());
  builder.setLoc(terminator->getLoc());
  builder.setInsertionPointToEnd(level.block);
  Frontier frontier = getEdges(terminator);
  terminator->erase();
  return frontier;
}

Frontier Structurizer::emitTarget(const Edge &edge, const Level &level) {
  if (forest.lookup(edge.target).headed)
    return emitLoop(edge, level);
  return emitBlock(edge.target, edge.arguments, level);
}

//===----------------------------------------------------------------------===//
// Sequences
//===----------------------------------------------------------------------===//

/// Whether the target of `edge` can be emitted now.
bool Structurizer::isReady(const Edge &edge, const Level &level) const {
  const LoopForest::BlockInfo &info = forest.lookup(edge.target);
  return edge.target != exit && info.owner == level.loop &&
         edge.count == info.forwardEdges;
}

/// Emits `edge` if it ends the thread or breaks from the loop.
bool Structurizer::emitExit(const Edge &edge, bool isOnlyEdge,
                            const Level &level) {
  builder.setInsertionPointToEnd(level.block);
  bool endsThread = edge.target == threadExit &&
                    !(level.breaks && forest.onlyEndsThread(level.loop));
  if (endsThread && !isOnlyEdge) {
    auto guard = scf::IfOp::create(builder, edge.condition,
                                   /*withElseRegion=*/false);
    OpBuilder inside = guard.getThenBodyBuilder();
    ExitOp::create(inside, builder.getLoc());
  } else if (endsThread) {
    if (level.block != top)
      ExitOp::create(builder);
  } else if (level.breaks && !forest.contains(level.loop, edge.target)) {
    level.breaks->push_back(
        {BreakIfOp::create(builder, edge.condition, ValueRange()), edge});
  } else {
    return false;
  }
  return true;
}

/// Emits blocks for as long as one is ready, and returns the edges left over.
Frontier Structurizer::emitSequence(Frontier frontier, const Level &level) {
  // Side exits come first, and then the order of the source.
  using Candidate = std::tuple<bool, size_t, Block *>;
  std::priority_queue<Candidate, SmallVector<Candidate, 2>, std::greater<>>
      ready;
  while (true) {
    bool isOnlyEdge = frontier.size() == 1;
    for (Block *target : frontier.takeWorklist()) {
      const Edge &edge = *frontier.find(target);
      const LoopForest::BlockInfo &info = forest.lookup(target);
      if (emitExit(edge, isOnlyEdge, level))
        frontier.take(target);
      else if (isReady(edge, level))
        ready.emplace(!info.isSideExit, info.order, target);
    }
    if (frontier.size() == 1)
      frontier.front().condition = always;
    // A selection may have taken a candidate for its second arm.
    while (!ready.empty() && !frontier.find(std::get<Block *>(ready.top())))
      ready.pop();
    if (ready.empty())
      return frontier;

    Edge edge = frontier.take(std::get<Block *>(ready.top()));
    builder.setInsertionPointToEnd(level.block);
    if (frontier.size() == 0)
      frontier = emitTarget(edge, level);
    else
      emitIf(std::move(edge), frontier, level);
  }
}

//===----------------------------------------------------------------------===//
// Selections
//===----------------------------------------------------------------------===//

Frontier Structurizer::emitArm(Edge edge, const Level &level) {
  edge.condition = always;
  if (level.depth >= kMaxNesting)
    return emitTarget(edge, level);
  Frontier frontier;
  frontier.put(std::move(edge));
  return emitSequence(std::move(frontier), level);
}

/// Emits the target of `taken`, whose edges then join the others in `frontier`.
void Structurizer::emitIf(Edge taken, Frontier &frontier, const Level &level) {
  Location loc = builder.getLoc();
  Value condition = taken.condition;
  bool hasElse = frontier.size() == 1 && isReady(frontier.front(), level) &&
                 !forest.lookup(taken.target).isSideExit;
  auto thenBlock = std::make_unique<Block>();
  auto elseBlock = std::make_unique<Block>();
  Level arm = {thenBlock.get(), level.loop, nullptr, level.depth + 1};
  Frontier thenEdges = emitArm(std::move(taken), arm);
  arm.block = elseBlock.get();
  if (hasElse)
    frontier = emitArm(std::move(frontier.front()), arm);

  builder.setLoc(loc);
  builder.setInsertionPointToEnd(level.block);
  // `results` points into the merged edges, so they must not move.
  SmallVector<Edge, 2> merged;
  merged.reserve(thenEdges.size() + (hasElse ? frontier.size() : 0));
  Results results;
  auto merge = [&](const Edge *first, const Edge *second) {
    Edge &edge = merged.emplace_back();
    edge.target = (first ? first : second)->target;
    mergeArguments(edge, {first, second}, {thenBlock.get(), elseBlock.get()},
                   results);
    Value inThen = first ? first->condition : never;
    Value inElse = second ? second->condition : never;
    if (inThen == always && inElse == never)
      edge.condition = condition;
    else if (inThen == never && inElse == always)
      edge.condition = negate(condition);
    else
      results.add(builder.getI1Type(), {inThen, inElse}, &edge.condition);
  };
  for (const Edge &edge : thenEdges)
    merge(&edge, frontier.find(edge.target));
  if (hasElse)
    for (const Edge &edge : frontier)
      if (!thenEdges.find(edge.target))
        merge(nullptr, &edge);
  for (Value value : findEscapingValues(*thenBlock))
    results.add(value.getType(), {value, nullptr}, nullptr);
  for (Value value : findEscapingValues(*elseBlock))
    results.add(value.getType(), {nullptr, value}, nullptr);

  auto selection =
      scf::IfOp::create(builder, results.types, condition,
                        /*addThenBlock=*/false, /*addElseBlock=*/false);
  selection.getThenRegion().push_back(thenBlock.release());
  selection.getElseRegion().push_back(elseBlock.release());
  for (auto [exitIndex, region] : llvm::enumerate(selection->getRegions())) {
    builder.setInsertionPointToEnd(&region.front());
    scf::YieldOp::create(builder, getSources(results, exitIndex));
  }
  distribute(results, selection);
  if (hasElse)
    frontier = Frontier();
  for (Edge &edge : merged)
    frontier.put(std::move(edge));
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

Frontier Structurizer::emitLoop(const Edge &edge, const Level &level) {
  Block *header = edge.target;
  Location loc = header->front().getLoc();
  const CFGLoop *loop = forest.lookup(header).headed;
  bool noUnroll = kNoUnrollAttr.isOn(header->getTerminator());

  auto loopBody = std::make_unique<Block>();
  for (BlockArgument argument : header->getArguments())
    loopBody->addArgument(argument.getType(), argument.getLoc());
  SmallVector<Break> breaks;
  Level inside = {loopBody.get(), loop, &breaks, level.depth + 1};
  // Nothing is left over but the back edges.
  Frontier back =
      emitSequence(emitBlock(header, loopBody->getArguments(), inside), inside);
  builder.setLoc(loc);
  builder.setInsertionPointToEnd(loopBody.get());
  YieldOp::create(builder, back.front().arguments);

  builder.setInsertionPointToEnd(level.block);
  return finishLoop(edge, std::move(loopBody), breaks, noUnroll);
}

Frontier Structurizer::finishLoop(const Edge &entry,
                                  std::unique_ptr<Block> loopBody,
                                  ArrayRef<Break> breaks, bool noUnroll) {
  llvm::MapVector<Block *, SmallVector<const Edge *>> edgesTo;
  for (auto [index, taken] : llvm::enumerate(breaks)) {
    SmallVector<const Edge *> &edges = edgesTo[taken.edge.target];
    edges.resize(breaks.size());
    edges[index] = &taken.edge;
  }

  SmallVector<Edge, 2> merged;
  merged.reserve(edgesTo.size());
  Results results;
  for (auto &[target, edges] : edgesTo) {
    Edge &edge = merged.emplace_back();
    edge.target = target;
    edge.condition = always;
    mergeArguments(edge, edges, loopBody.get(), results);
    auto isTaken = [&](const Edge *exitEdge) {
      return exitEdge ? always : never;
    };
    if (edgesTo.size() > 1)
      results.add(builder.getI1Type(), llvm::map_to_vector(edges, isTaken),
                  &edge.condition);
  }
  for (Value value : findEscapingValues(*loopBody)) {
    Operation *definition = value.getDefiningOp();
    auto ifDefined = [&](const Break &taken) {
      return !definition || definition->isBeforeInBlock(taken.op) ? value
                                                                  : Value();
    };
    results.add(value.getType(), llvm::map_to_vector(breaks, ifDefined),
                nullptr);
  }

  for (auto [exitIndex, taken] : llvm::enumerate(breaks))
    BreakIfOp(taken.op).getValuesMutable().assign(
        getSources(results, exitIndex));
  auto loop = LoopOp::create(builder, results.types, entry.arguments, noUnroll);
  loop.getRegion().push_back(loopBody.release());
  distribute(results, loop);
  Frontier frontier;
  for (Edge &edge : merged)
    frontier.put(std::move(edge));
  return frontier;
}

void Structurizer::run(TypeRange resultTypes) {
  Block *entry = &body.front();
  auto newEntry = std::make_unique<Block>();
  top = newEntry.get();
  for (BlockArgument argument : entry->getArguments())
    top->addArgument(argument.getType(), argument.getLoc());
  builder.setInsertionPointToEnd(top);
  always = arith::ConstantIntOp::create(builder, 1, 1);
  never = arith::ConstantIntOp::create(builder, 0, 1);

  Level level = {top};
  Frontier last =
      emitSequence(emitBlock(entry, top->getArguments(), level), level);
  builder.setInsertionPointToEnd(top);
  // Without an edge to the exit, the function never gets here.
  func::ReturnOp::create(
      builder, last.size() == 0 ? llvm::map_to_vector(resultTypes,
                                                      [&](Type type) {
                                                        return getPoison(type);
                                                      })
                                : last.front().arguments);
  body.dropAllReferences();
  body.getBlocks().clear();
  body.push_back(newEntry.release());
}

void simt::structurize(func::FuncOp function, Block *exit) {
  Structurizer(function, exit).run(function.getResultTypes());
}
