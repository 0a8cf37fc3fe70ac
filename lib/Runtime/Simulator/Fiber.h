//===- Fiber.h - A call that can be suspended -------------------*- C++ -*-===//

#ifndef PTX_RUNTIME_SIMULATOR_FIBER_H
#define PTX_RUNTIME_SIMULATOR_FIBER_H

#include "llvm/Support/Error.h"
#include "llvm/Support/Memory.h"

#include <memory>
#include <ucontext.h>

namespace mlir::ptx::sim {

/// A stack, on which one function after another can run in pieces.
class Fiber {
public:
  static llvm::Expected<std::unique_ptr<Fiber>> create(size_t stackBytes);

  /// Gives up whatever was running. The next `resume` calls `function`.
  void start(void (*function)());
  /// Runs the fiber until it suspends itself or its function returns.
  void resume();

  /// These two are for the code that runs on the fiber.
  void suspend();
  size_t getFreeStackBytes() const;

private:
  llvm::sys::OwningMemoryBlock stack;
  ucontext_t context = {};
  ucontext_t caller = {};
};

} // namespace mlir::ptx::sim

#endif // PTX_RUNTIME_SIMULATOR_FIBER_H
