//===- Pipelines.cpp - The stages that targets share ----------------------===//

#include "PTX/Conversion/Pipelines/Pipelines.h"

#include "PTX/Conversion/Legalize/Execution/Passes.h"
#include "PTX/Conversion/Legalize/Floats/Passes.h"
#include "PTX/Conversion/Legalize/Passes.h"
#include "PTX/Conversion/PTXToCore/PTXToCore.h"
#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::ptx;

namespace {
/// The patterns of `cf` drop the attributes of a branch that they rewrite. This
/// hands a loop header's hint on to the branch that ends the block instead.
struct LoopHintKeeper : RewriterBase::Listener {
  void notifyOperationErased(Operation *op) override {
    StringRef name = simt::SIMTDialect::NoUnrollAttrHelper::getNameStr();
    Attribute hint =
        op->getNumSuccessors() ? op->getDiscardableAttr(name) : nullptr;
    if (!hint)
      return;
    Operation *replacement = op->getPrevNode();
    Block *next = op->getSuccessor(0);
    if (replacement && replacement->hasTrait<OpTrait::IsTerminator>())
      replacement->setDiscardableAttr(name, hint);
    else if (next && next->getSinglePredecessor() &&
             next->mightHaveTerminator())
      next->getTerminator()->setDiscardableAttr(name, hint);
  }
};
} // namespace

void ptx::buildCleanupPipeline(OpPassManager &pm) {
  static LoopHintKeeper keeper;
  GreedyRewriteConfig config;
  config.setListener(&keeper);
  config.setUseTopDownTraversal();
  config.setRegionSimplificationLevel(GreedySimplifyRegionLevel::Normal);
  pm.addPass(createCanonicalizerPass(config));
  pm.addPass(createCSEPass());
}

void ptx::buildPTXToLegalCorePipeline(OpPassManager &pm,
                                      const LoweringOptions &options,
                                      std::unique_ptr<Pass> matrixPass) {
  buildPTXToCorePipeline(pm);
  simt::buildCallLegalization(pm, options.stackSize);

  // After inlining, so that the sizes fold in what were device functions too.
  simt::SpecializeLaunchPassOptions launch;
  launch.blockSize.assign(options.blockSize.begin(), options.blockSize.end());
  if (options.dynamicShared)
    launch.dynamicShared = *options.dynamicShared;
  pm.addPass(simt::createSpecializeLaunchPass(launch));

  OpPassManager &functions = pm.nest<func::FuncOp>();
  functions.addPass(simt::createLowerAsyncCopiesPass());
  buildCleanupPipeline(functions);
  functions.addPass(simt::createPromoteLocalsPass());
  if (matrixPass)
    functions.addPass(std::move(matrixPass));
  functions.addPass(simt::createExpandProductsPass());
  simt::buildWarpLegalization(pm);
}

void ptx::buildArithmeticLegalization(OpPassManager &pm,
                                      const LoweringOptions &options) {
  // First, since the body of an atomic update may hold float operations.
  pm.addNestedPass<func::FuncOp>(simt::createExpandAtomicsPass());
  pm.addPass(simt::createLegalizeFloatsPass({options.flushSubnormals}));
}
