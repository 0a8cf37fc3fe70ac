//===- Parallel.h - Work on a module's functions at once --------*- C++ -*-===//
//
// For passes that need the whole module, and so cannot be function passes. Even
// a walk that finds nothing is worth sharing out: it misses the cache at every
// op.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_SUPPORT_PARALLEL_H
#define PTX_SUPPORT_PARALLEL_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Threading.h"

#include <atomic>

namespace mlir::ptx {

/// Runs `process` on each `FuncT` of `module`, in parallel. A failure does not
/// stop the others, so the diagnostics do not depend on timing.
template <typename FuncT>
LogicalResult forEachFunction(ModuleOp module,
                              function_ref<LogicalResult(FuncT)> process) {
  std::atomic<bool> hasFailed = false;
  parallelForEach(module.getContext(), llvm::to_vector(module.getOps<FuncT>()),
                  [&](FuncT function) {
                    if (failed(process(function)))
                      hasFailed = true;
                  });
  return failure(hasFailed);
}

/// The ops of these kinds in `module`, in the order of a walk.
template <typename... OpTs>
SmallVector<Operation *> collectOps(ModuleOp module) {
  SmallVector<Operation *> roots(llvm::make_pointer_range(*module.getBody()));
  std::vector<SmallVector<Operation *, 0>> found(roots.size());
  parallelFor(module.getContext(), 0, roots.size(), [&](size_t index) {
    roots[index]->walk([&](Operation *op) {
      if (isa<OpTs...>(op))
        found[index].push_back(op);
    });
  });
  SmallVector<Operation *> ops;
  for (ArrayRef<Operation *> part : found)
    llvm::append_range(ops, part);
  return ops;
}

} // namespace mlir::ptx

#endif // PTX_SUPPORT_PARALLEL_H
