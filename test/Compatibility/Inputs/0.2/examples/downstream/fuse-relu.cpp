//===- fuse-relu.cpp - A small compiler with a pass of its own ------------===//
//
// Fuses an activation into kernels that exist only as PTX: every f32 that they
// store to global memory becomes max(value, 0).
//
//===----------------------------------------------------------------------===//

#include "PTX/Compiler/Compiler.h"
#include "PTX/Dialect/PTX/IR/MemoryOps.h"
#include "PTX/Dialect/PTX/IR/ValueOps.h"
#include "PTX/Support/WriteFile.h"
#include "PTX/Syntax/Import.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/FileUtilities.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

namespace {
struct FuseReluPass : PassWrapper<FuseReluPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FuseReluPass)

  void runOnOperation() override {
    getOperation().walk([](ptx::StOp store) {
      if (store.getSpace() != ptx::StateSpace::Global ||
          !store.getValue().getType().isF32())
        return;
      OpBuilder builder(store);
      Value zero = ptx::ConstantOp::create(builder, store.getLoc(),
                                           builder.getF32FloatAttr(0));
      Operation *relu = ptx::createInstruction(
          builder, store.getLoc(), "max.f32", {store.getValue(), zero});
      store.getValueMutable().assign(relu->getResult(0));
    });
  }
};
} // namespace

static int fail(const Twine &message) {
  llvm::errs() << "fuse-relu: " << message << '\n';
  return 1;
}

template <typename Contents>
static llvm::Error save(StringRef path, const Contents &contents) {
  return ptx::writeFile(path, [&](raw_ostream &os) { os << contents; });
}

int main(int argc, char **argv) {
  if (argc != 5)
    return fail("usage: fuse-relu INPUT.ptx TARGET OUTPUT ABI.json");
  ptx::CompileOptions options;
  options.validate = true;
  if (llvm::Error error = ptx::Target::get(argv[2]).moveInto(options.target))
    return fail(toString(std::move(error)));
  std::string message;
  std::unique_ptr<llvm::MemoryBuffer> file = openInputFile(argv[1], &message);
  if (!file)
    return fail(message);

  DialectRegistry registry;
  ptx::registerCompilerDialects(registry);
  MLIRContext context(registry);
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(file), SMLoc());
  SourceMgrDiagnosticHandler diagnostics(sources, &context);

  OwningOpRef<ModuleOp> module = ptx::importPTX(sources, &context);
  PassManager passes(&context);
  passes.addPass(std::make_unique<FuseReluPass>());
  if (!module || failed(passes.run(*module)))
    return 1;
  FailureOr<ptx::CompiledModule> compiled = ptx::compile(*module, options);
  if (failed(compiled))
    return 1;

  if (llvm::Error error = joinErrors(save(argv[3], compiled->binary),
                                     save(argv[4], ptx::toJSON(compiled->abi))))
    return fail(toString(std::move(error)));
  return 0;
}
