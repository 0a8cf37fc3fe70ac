//===- Pipelines.cpp - The order of the execution passes ------------------===//

#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

void simt::buildCallLegalization(OpPassManager &pm, uint32_t stackSize) {
  // Each pass removes what the next cannot handle, and may add ops that a
  // later one lowers: dispatchers recurse, frames overflow.
  pm.addPass(createForgoCallStackPass());
  pm.addPass(createLowerIndirectCallsPass());
  pm.addPass(createEliminateRecursionPass());
  pm.addPass(createInlineCallsPass());
  OpPassManager &functions = pm.nest<func::FuncOp>();
  functions.addPass(createLowerStackPass({stackSize}));
  functions.addPass(createLowerServicesPass());
}
