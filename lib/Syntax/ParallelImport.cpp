//===- ParallelImport.cpp - Parses function bodies at once ----------------===//
//
// Each thread reads the whole text into a module of its own, and skips the
// bodies that another thread has reached first. So the threads share no state,
// and each body sees just the declarations that precede it.
//
//===----------------------------------------------------------------------===//

#include "ParallelImport.h"

#include "PTX/Dialect/PTX/IR/ModuleOps.h"
#include "mlir/IR/Threading.h"

#include <atomic>
#include <thread>

using namespace mlir;
using namespace mlir::ptx;

/// Every thread repeats the declarations and initializers, so there are few.
static constexpr size_t kMaxThreads = 4;
static constexpr size_t kMinBytesPerThread = 16 << 10;

namespace {
/// What one thread has read.
struct Part {
  OwningOpRef<ModuleOp> module;
  /// The numbers of the bodies that it took.
  SmallVector<size_t> bodies;
};
} // namespace

static SmallVector<FuncOp> getDefinitions(ModuleOp module) {
  return llvm::filter_to_vector(module.getOps<FuncOp>(),
                                [](FuncOp func) { return !func.isExternal(); });
}

/// Moves `func` to the place of `stub`, with the variables that it declares.
/// They precede it, and are named after it.
static void replaceStub(FuncOp stub, FuncOp func) {
  Operation *first = func;
  while (auto variable =
             dyn_cast_if_present<VariableOp>(first->getPrevNode())) {
    if (!variable.getSymName().starts_with((func.getSymName() + ".").str()))
      break;
    first = variable;
  }
  stub->getBlock()->getOperations().splice(
      stub->getIterator(), func->getBlock()->getOperations(),
      first->getIterator(), std::next(func->getIterator()));
  stub.erase();
}

/// At least the number of bodies in `text`, unless that exceeds `kMaxThreads`.
static size_t countBodies(StringRef text) {
  size_t count = 0;
  for (StringRef keyword : {".entry", ".func"})
    for (size_t at = text.find(keyword);
         at != StringRef::npos && count < kMaxThreads;
         at = text.find(keyword, at + 1))
      ++count;
  return count;
}

OwningOpRef<ModuleOp> ptx::importInParallel(MLIRContext *context,
                                            StringRef text, ImportFn import) {
  SmallVector<Part, kMaxThreads> parts(
      std::min<size_t>({kMaxThreads, context->getNumThreads(),
                        text.size() / kMinBytesPerThread, countBodies(text)}));
  if (parts.size() < 2)
    return nullptr;

  // `parallelForEach` passes the threads' diagnostics on from this thread.
  bool hasDiagnostics = false;
  ScopedDiagnosticHandler silencer(
      context, [&, caller = std::this_thread::get_id()](Diagnostic &) {
        if (std::this_thread::get_id() != caller)
          return failure();
        hasDiagnostics = true;
        return success();
      });
  std::atomic<size_t> firstFree = 0;
  parallelForEach(context, parts, [&](Part &part) {
    size_t next = 0;
    part.module = import([&] {
      size_t body = next++;
      if (!firstFree.compare_exchange_strong(body, next))
        return false;
      part.bodies.push_back(body);
      return true;
    });
  });
  if (hasDiagnostics ||
      llvm::any_of(parts, [](Part &part) { return !part.module; }))
    return nullptr;

  SmallVector<FuncOp> stubs = getDefinitions(*parts.front().module);
  for (Part &part : llvm::drop_begin(parts)) {
    SmallVector<FuncOp> definitions = getDefinitions(*part.module);
    for (size_t body : part.bodies)
      replaceStub(stubs[body], definitions[body]);
  }
  return std::move(parts.front().module);
}
