//===- InlineCalls.cpp - Flatten kernels ----------------------------------===//
//
// Upstream's inliner works bottom-up, which copies a callee once for each level
// of the call chain above it. Here each op of the result is cloned once.
//
//===----------------------------------------------------------------------===//

#include "PTX/Dialect/SIMT/Analysis/CallGraph.h"
#include "Utils/CodeBuilder.h"
#include "Utils/PassDetail.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::simt {
#define GEN_PASS_DEF_INLINECALLSPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

static FailureOr<func::FuncOp> findCallee(func::CallOp call,
                                          const SymbolTable &symbols) {
  auto callee = symbols.lookup<func::FuncOp>(call.getCalleeAttr().getAttr());
  if (callee && !callee.isExternal())
    return callee;
  return emitError(call.getLoc())
         << "call to undefined function '" << call.getCallee() << "'";
}

/// Frees what `function` takes from the stack, as its return would have.
static void restoreStackOnReturn(func::FuncOp function) {
  if (function.getOps<StackAllocateOp>().empty())
    return;
  auto builder = OpBuilder::atBlockBegin(&function.front());
  Value state = StackSaveOp::create(builder, function.getLoc());
  for (auto exit : function.getOps<func::ReturnOp>()) {
    builder.setInsertionPoint(exit);
    StackRestoreOp::create(builder, exit.getLoc(), state);
  }
}

/// Such as those of the device services.
static void eraseUnusedDeclarations(ModuleOp module) {
  SmallVector<Operation *> declarations;
  for (auto function : module.getOps<func::FuncOp>())
    if (function.isExternal())
      declarations.push_back(function);
  if (declarations.empty())
    return;
  SymbolTableCollection tables;
  SymbolUserMap users(tables, module);
  for (Operation *declaration : declarations)
    if (users.useEmpty(declaration))
      declaration->erase();
}

namespace {
/// How many ops each function has once it is flat.
class FlatSizes {
public:
  FlatSizes(ArrayRef<simt::CallGraph::Component> components,
            const SymbolTable &symbols)
      : symbols(symbols) {
    for (const simt::CallGraph::Component &component : components)
      measure(component.functions.front());
  }

  uint64_t getGrowth(func::CallOp call) const {
    return sizes.lookup(symbols.lookup(call.getCalleeAttr().getAttr()));
  }

private:
  void measure(Operation *function) {
    uint64_t size = 0;
    function->walk([&](Operation *op) {
      auto call = dyn_cast<func::CallOp>(op);
      size = llvm::SaturatingAdd<uint64_t>(size, call ? getGrowth(call) : 1);
    });
    sizes[function] = size;
  }

  const SymbolTable &symbols;
  DenseMap<Operation *, uint64_t> sizes;
};

class KernelFlattener {
public:
  KernelFlattener(func::FuncOp kernel, const SymbolTable &symbols)
      : kernel(kernel), symbols(symbols) {}

  LogicalResult run();

private:
  void inlineCall(func::CallOp call, func::FuncOp callee);
  void moveToKernel(memref::AllocaOp original, Operation *copy);

  func::FuncOp kernel;
  const SymbolTable &symbols;
  /// Calls are taken from the back: see `collectBackwards`.
  SmallVector<func::CallOp> pending;
  /// No two calls of a function overlap, so they share its variables.
  DenseMap<Operation *, Operation *> variables;
};

struct InlineCallsPass
    : CoreFormPass<simt::impl::InlineCallsPassBase<InlineCallsPass>> {
  using CoreFormBase::CoreFormBase;
  LogicalResult transform() override;

private:
  LogicalResult checkGrowth(func::FuncOp kernel, const FlatSizes &sizes);
  LogicalResult flattenKernels(const SymbolTable &symbols);
};
} // namespace

LogicalResult KernelFlattener::run() {
  kernel.walk([&](func::CallOp call) { pending.push_back(call); });
  while (!pending.empty()) {
    func::CallOp call = pending.pop_back_val();
    FailureOr<func::FuncOp> callee = findCallee(call, symbols);
    if (failed(callee))
      return failure();
    if (call->getParentOp() != kernel)
      return call.emitOpError("cannot be inlined into a nested region");
    inlineCall(call, *callee);
  }
  return success();
}

void KernelFlattener::moveToKernel(memref::AllocaOp original, Operation *copy) {
  auto [entry, isNew] = variables.try_emplace(original, copy);
  if (isNew) {
    copy->moveBefore(&kernel.front(), kernel.front().begin());
    return;
  }
  copy->replaceAllUsesWith(entry->second);
  copy->erase();
}

void KernelFlattener::inlineCall(func::CallOp call, func::FuncOp callee) {
  Block *head = call->getBlock();
  Block *tail = splitAfter(call);
  IRMapping mapping;
  mapping.map(callee.getArguments(), call.getOperands());
  callee.getBody().cloneInto(&kernel.getBody(), tail->getIterator(), mapping);

  OpBuilder builder(call);
  cf::BranchOp::create(builder, call.getLoc(), head->getNextNode());
  call.erase();

  for (Block &block :
       llvm::make_range(std::next(head->getIterator()), tail->getIterator())) {
    block.walk([&](func::CallOp inner) { pending.push_back(inner); });
    if (auto exit = dyn_cast<func::ReturnOp>(block.back())) {
      builder.setInsertionPoint(exit);
      cf::BranchOp::create(builder, exit.getLoc(), tail, exit.getOperands());
      exit.erase();
    }
  }
  for (auto variable : callee.front().getOps<memref::AllocaOp>())
    moveToKernel(variable, mapping.lookup(variable.getOperation()));
}

LogicalResult InlineCallsPass::checkGrowth(func::FuncOp kernel,
                                           const FlatSizes &sizes) {
  uint64_t growth = 0;
  WalkResult walk = kernel.walk([&](func::CallOp call) -> WalkResult {
    growth = llvm::SaturatingAdd(growth, sizes.getGrowth(call));
    if (growth <= maxGrowth)
      return WalkResult::advance();
    return emitError(call.getLoc())
           << "the target has no call stack, and inlining '" << call.getCallee()
           << "' would add more than " << maxGrowth.getValue()
           << " operations to kernel '" << kernel.getName() << "'";
  });
  return failure(walk.wasInterrupted());
}

LogicalResult InlineCallsPass::flattenKernels(const SymbolTable &symbols) {
  SmallVector<func::FuncOp> kernels;
  SmallVector<func::FuncOp> functions;
  for (auto function : getOperation().getOps<func::FuncOp>())
    (getKernelAttr(function) ? kernels : functions).push_back(function);
  if (functions.empty())
    return success();

  const auto &graph = getAnalysis<simt::CallGraph>();
  for (ArrayRef<Operation *> ops :
       {graph.getAddressOps(),
        graph.getCallsTo(simt::CallGraph::kIndirectCallee)})
    if (!ops.empty())
      return emitMissingPass(ops.front(), "--simt-lower-indirect-calls");
  SmallVector<simt::CallGraph::Component, 0> components = graph.getComponents();
  for (const simt::CallGraph::Component &component : components)
    if (component.isRecursive)
      return emitMissingPass(component.functions.front(),
                             "--simt-eliminate-recursion");

  llvm::for_each(functions, restoreStackOnReturn);
  FlatSizes sizes(components, symbols);
  for (func::FuncOp kernel : kernels)
    if (failed(checkGrowth(kernel, sizes)) ||
        failed(KernelFlattener(kernel, symbols).run()))
      return failure();
  for (func::FuncOp function : functions)
    function.erase();
  return success();
}

LogicalResult InlineCallsPass::transform() {
  SymbolTable symbols(getOperation());
  if (!TargetDescription::lookup(getOperation()).callStack)
    return flattenKernels(symbols);
  const auto &graph = getAnalysis<simt::CallGraph>();
  bool areDefined = true;
  for (auto function : getOperation().getOps<func::FuncOp>())
    if (function.isExternal())
      for (Operation *call : graph.getCallsTo(function))
        areDefined &= succeeded(findCallee(cast<func::CallOp>(call), symbols));
  eraseUnusedDeclarations(getOperation());
  return success(areDefined);
}
