//===- Pipelines.cpp - The order of the execution passes ------------------===//

#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

void simt::buildCallLegalization(OpPassManager &pm, uint32_t stackSize) {
  // Each pass removes what the next cannot handle, and may add ops that a
  // later one lowers: dispatchers recurse, frames overflow.
  pm.addPass(createForgoCallStackPass());
  pm.addPass(createLowerIndirectCallsPass());
  pm.addPass(createEliminateRecursionPass());
  pm.addPass(createInlineCallsPass());
  pm.addPass(createLowerStackPass({stackSize}));
  pm.addPass(createLowerServicesPass());
}

void simt::buildWarpLegalization(OpPassManager &pm) {
  pm.addPass(createEmulateWarpsPass());
  // The scheduler traps on a deadlock.
  pm.addPass(createLowerServicesPass());
}
