//===- ptx-fast-division.cpp - A pass from PTX to PTX ---------------------===//
//
// Reads a PTX file, replaces each exact f32 division by a multiplication with
// an approximate reciprocal, and prints the PTX.
//
//===----------------------------------------------------------------------===//

#include "PTX/Dialect/PTX/IR/ArithmeticOps.h"
#include "PTX/Syntax/Export.h"
#include "PTX/Syntax/Import.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/FileUtilities.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

namespace {
struct FastDivisionPass
    : PassWrapper<FastDivisionPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FastDivisionPass)

  void runOnOperation() override {
    getOperation().walk([](ptx::DivOp div) {
      if (div.getDtype() != ptx::DataType::F32 ||
          div.getRounding() != ptx::Rounding::Rn)
        return;
      IRRewriter rewriter(div);
      Operation *reciprocal = ptx::createInstruction(
          rewriter, div.getLoc(), "rcp.approx.ftz.f32", div.getB());
      rewriter.replaceOp(
          div, ptx::createInstruction(rewriter, div.getLoc(), "mul.ftz.f32",
                                      {div.getA(), reciprocal->getResult(0)}));
    });
  }
};
} // namespace

int main(int argc, char **argv) {
  std::string error = "usage: ptx-fast-division FILE.ptx";
  std::unique_ptr<llvm::MemoryBuffer> file =
      argc == 2 ? openInputFile(argv[1], &error) : nullptr;
  if (!file) {
    llvm::errs() << error << '\n';
    return 1;
  }
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(file), SMLoc());
  MLIRContext context;
  SourceMgrDiagnosticHandler diagnostics(sources, &context);

  OwningOpRef<ModuleOp> module = ptx::importPTX(sources, &context);
  PassManager passes(&context);
  passes.addPass(std::make_unique<FastDivisionPass>());
  return !module || failed(passes.run(*module)) ||
         failed(ptx::exportPTX(*module, llvm::outs()));
}
