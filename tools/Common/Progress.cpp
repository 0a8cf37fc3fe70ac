//===- Progress.cpp - What a long compile is doing ------------------------===//

#include "Progress.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/Pass.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"

#include <sys/ioctl.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::ptx;
using namespace std::chrono_literals;

static constexpr StringLiteral kEraseLine = "\r\033[K";

static bool hasTerminal() {
  return llvm::sys::Process::StandardErrIsDisplayed() &&
         llvm::sys::Process::GetEnv("TERM") != "dumb";
}

static size_t getTerminalWidth() {
  winsize size = {};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  return size.ws_col != 0 ? size.ws_col : 80;
}

/// `llvm::errs` is not safe for two threads.
static void writeToTerminal(StringRef text) {
  std::ignore = write(STDERR_FILENO, text.bytes_begin(), text.size());
}

Progress::Progress(MLIRContext *context, std::chrono::seconds delay)
    : context(context), hiddenUntil(Clock::time_point::max()) {
  if (!hasTerminal())
    return;
  hiddenUntil = start + delay;
  diagnostics.emplace(context, [this](Diagnostic &) {
    makeWayForDiagnostic();
    return failure();
  });
  // An action handler sees the passes of every pass manager in the context.
  context->registerActionHandler(
      [this](function_ref<void()> execute, const tracing::Action &action) {
        const auto *execution = dyn_cast<PassExecutionAction>(&action);
        if (execution)
          beginPass(*execution);
        execute();
        if (execution)
          endPass(*execution);
      });
  ticker = std::thread([this] { redrawUntilDone(); });
}

Progress::~Progress() {
  if (!ticker.joinable())
    return;
  context->registerActionHandler(nullptr);
  {
    std::scoped_lock lock(mutex);
    isDone = true;
    erase();
  }
  finished.notify_one();
  ticker.join();
}

void Progress::setStep(const Twine &text) {
  std::scoped_lock lock(mutex);
  step = text.str();
  draw();
}

void Progress::beginPass(const PassExecutionAction &action) {
  Operation *op = action.getOp();
  StringRef name = action.getPass().getArgument();
  std::scoped_lock lock(mutex);
  if (!name.empty())
    pass = name;
  if (isa<FunctionOpInterface>(op)) {
    reached.insert(op);
    return;
  }
  reached.clear();
  functions = 0;
  for (Region &region : op->getRegions())
    functions += llvm::range_size(region.getOps<FunctionOpInterface>());
  draw();
}

void Progress::endPass(const PassExecutionAction &action) {
  if (isa<FunctionOpInterface>(action.getOp()))
    return;
  std::scoped_lock lock(mutex);
  pass.clear();
  reached.clear();
}

void Progress::makeWayForDiagnostic() {
  std::scoped_lock lock(mutex);
  erase();
  hiddenUntil = std::max(hiddenUntil, Clock::now() + 500ms);
}

void Progress::redrawUntilDone() {
  std::unique_lock lock(mutex);
  while (!finished.wait_for(lock, 100ms, [this] { return isDone; }))
    draw();
}

void Progress::draw() {
  Clock::time_point now = Clock::now();
  if (now < hiddenUntil)
    return;
  std::string line;
  llvm::raw_string_ostream os(line);
  os << "[" << (now - start) / 1s << " s] " << step;
  if (!reached.empty() && functions > 1)
    os << ", function " << reached.size() << " of " << functions;
  if (!pass.empty())
    os << ": " << pass;
  // A line that wraps, or holds a control character, cannot be erased.
  line.resize(std::min(line.size(), getTerminalWidth() - 1));
  std::replace_if(line.begin(), line.end(), std::not_fn(llvm::isPrint), '?');
  writeToTerminal((kEraseLine + line).str());
  isShown = true;
}

void Progress::erase() {
  if (std::exchange(isShown, false))
    writeToTerminal(kEraseLine);
}
