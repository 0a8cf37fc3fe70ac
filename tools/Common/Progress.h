//===- Progress.h - What a long compile is doing ----------------*- C++ -*-===//

#ifndef TOOLS_COMMON_PROGRESS_H
#define TOOLS_COMMON_PROGRESS_H

#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/DenseSet.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace mlir {
class PassExecutionAction;
} // namespace mlir

namespace mlir::ptx {

/// While it lives, and once `delay` has passed, one line of the terminal shows
/// the time so far, the step, and the pass that is running in `context`. It
/// does nothing unless the standard error is a terminal.
class Progress {
public:
  Progress(MLIRContext *context, std::chrono::seconds delay);
  ~Progress();
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;

  void setStep(const Twine &text);

private:
  using Clock = std::chrono::steady_clock;

  void beginPass(const PassExecutionAction &action);
  void endPass(const PassExecutionAction &action);
  void makeWayForDiagnostic();
  void redrawUntilDone();
  /// These two need the lock.
  void draw();
  void erase();

  MLIRContext *context;
  std::optional<ScopedDiagnosticHandler> diagnostics;
  std::thread ticker;

  /// Guards the rest: passes run on several threads.
  std::mutex mutex;
  std::condition_variable finished;
  bool isDone = false;
  bool isShown = false;
  Clock::time_point start = Clock::now();
  Clock::time_point hiddenUntil;
  std::string step;
  std::string pass;
  /// The functions that the current run of function passes has reached.
  DenseSet<Operation *> reached;
  size_t functions = 0;
};

} // namespace mlir::ptx

#endif // TOOLS_COMMON_PROGRESS_H
