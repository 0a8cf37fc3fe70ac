//===- CrashGuard.cpp - A kernel's fault as an error message --------------===//

#include "CrashGuard.h"

#include <atomic>
#include <cstdlib>
#include <string_view>
#include <unistd.h>

using namespace mlir::ptx;

static void exitWithMessage(int /*signal*/) {
  // Several of the driver's threads may fault at once.
  static std::atomic_flag isExiting = ATOMIC_FLAG_INIT;
  while (isExiting.test_and_set())
    pause();
  constexpr std::string_view kMessage =
      "ptx-run: error: the device crashed while running a kernel; the usual "
      "cause is an access outside a buffer\n";
  [[maybe_unused]] ssize_t written =
      write(STDERR_FILENO, kMessage.data(), kMessage.size());
  _exit(EXIT_FAILURE);
}

CrashGuard::CrashGuard() {
  struct sigaction action = {};
  action.sa_handler = exitWithMessage;
  action.sa_flags = SA_ONSTACK;
  for (size_t index = 0; index < kSignals.size(); ++index)
    sigaction(kSignals[index], &action, &previous[index]);
}

CrashGuard::~CrashGuard() {
  for (size_t index = 0; index < kSignals.size(); ++index)
    sigaction(kSignals[index], &previous[index], nullptr);
}
