//===- CheckStack.cpp - Faults when the stack overflows -------------------===//

#include "PTX/Conversion/CoreToAMDGPU/Passes.h"
#include "PTX/Dialect/SIMT/Analysis/CallGraph.h"
#include "PTX/Dialect/SIMT/Analysis/CoreForm.h"
#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Dialect/SIMT/IR/TargetDescription.h"
#include "PTX/Support/IntExpr.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::ptx {
#define GEN_PASS_DEF_CHECKSTACKPASS
#include "PTX/Conversion/CoreToAMDGPU/Passes.h.inc"
} // namespace mlir::ptx

using namespace mlir;
using namespace mlir::ptx;

/// The functions below which the stack may grow by an unknown amount, and all
/// that share their calling convention.
static SetVector<Operation *> findUnbounded(ModuleOp module,
                                            const simt::CallGraph &graph) {
  SmallVector<Operation *> seeds = {simt::CallGraph::kIndirectCallee};
  llvm::append_range(seeds, graph.getAddressTaken());
  for (const simt::CallGraph::Component &component : graph.getComponents())
    if (component.isRecursive)
      llvm::append_range(seeds, component.functions);
  module.walk([&](simt::StackAllocateOp op) {
    seeds.push_back(op->getParentOfType<func::FuncOp>());
  });
  return graph.getWithCallers(seeds);
}

/// Faults before `op` if the stack's top, plus `bytes`, is above `limit`.
static void checkBefore(Operation *op, Location loc, Value limit,
                        function_ref<Int(ImplicitLocOpBuilder &)> getBytes) {
  ImplicitLocOpBuilder builder(loc, op);
  Int top(builder, simt::StackSaveOp::create(builder, builder.getI32Type()));
  Value overflows =
      (top.zext(64) + getBytes(builder)).ugt(Int(builder, limit).zext(64));
  Block *before = op->getBlock();
  Block *after = before->splitBlock(op);
  // Variables stay in the entry block.
  for (auto variable :
       llvm::make_early_inc_range(after->getOps<memref::AllocaOp>()))
    variable->moveBefore(before, before->begin());
  Block *fault = builder.createBlock(after);
  simt::TrapOp::create(builder, simt::Fault::StackOverflow);
  cf::BranchOp::create(builder, after);
  builder.setInsertionPointToEnd(before);
  cf::CondBranchOp::create(builder, overflows, fault, after);
}

/// A kernel computes the limit, and any other function takes it as a new last
/// argument.
static Value addLimit(func::FuncOp function, uint32_t stackSize) {
  Block &entry = function.front();
  auto builder = ImplicitLocOpBuilder::atBlockBegin(function.getLoc(), &entry);
  Type i32 = builder.getI32Type();
  if (simt::getKernelAttr(function))
    return Int(builder, simt::StackSaveOp::create(builder, i32)) + stackSize;
  (void)function.insertArgument(function.getNumArguments(), i32,
                                DictionaryAttr(), function.getLoc());
  return entry.getArguments().back();
}

static void checkFunction(func::FuncOp function, Value limit) {
  for (auto op :
       llvm::reverse(llvm::to_vector(function.getOps<simt::StackAllocateOp>())))
    checkBefore(op, op.getLoc(), limit, [&](ImplicitLocOpBuilder &builder) {
      return Int(builder, op.getSize()).zext(64) + (op.getAlignment() - 1);
    });

  // The frame of a kernel is below the stack, and one without calls ends it.
  auto isCall = llvm::IsaPred<func::CallOp, simt::CallIndirectOp>;
  if (simt::getKernelAttr(function) || llvm::none_of(function.getOps(), isCall))
    return;
  Operation *first =
      &*llvm::find_if_not(function.front(), llvm::IsaPred<memref::AllocaOp>);
  checkBefore(
      first, function.getLoc(), limit,
      [](ImplicitLocOpBuilder &builder) { return Int(builder, 64, 0); });
}

namespace {
struct CheckStackPass : ptx::impl::CheckStackPassBase<CheckStackPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (failed(getAnalysis<simt::CoreForm>().verify()))
      return signalPassFailure();
    if (!simt::TargetDescription::lookup(module).callStack)
      return markAllAnalysesPreserved();
    const auto &graph = getAnalysis<simt::CallGraph>();
    SetVector<Operation *> unbounded = findUnbounded(module, graph);

    llvm::MapVector<func::FuncOp, Value> limits;
    for (auto function : module.getOps<func::FuncOp>())
      if (unbounded.contains(function) && !function.isExternal())
        limits[function] = addLimit(function, stackSize);
    for (Operation *callee : unbounded)
      if (!callee || limits.contains(cast<func::FuncOp>(callee)))
        for (Operation *call : graph.getCallsTo(callee))
          call->insertOperands(
              call->getNumOperands(),
              limits.lookup(call->getParentOfType<func::FuncOp>()));
    for (auto [function, limit] : limits)
      checkFunction(function, limit);
  }
};
} // namespace
