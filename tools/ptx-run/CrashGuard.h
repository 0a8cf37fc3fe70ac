//===- CrashGuard.h - A kernel's fault as an error message ------*- C++ -*-===//

#ifndef TOOLS_PTX_RUN_CRASHGUARD_H
#define TOOLS_PTX_RUN_CRASHGUARD_H

#include <array>
#include <csignal>

namespace mlir::ptx {

/// A CPU device runs kernels inside this process, where a bad address raises a
/// signal. While a guard lives, that ends the process with a message and exit
/// status 1, as it would on a GPU.
class CrashGuard {
public:
  CrashGuard();
  ~CrashGuard();
  CrashGuard(const CrashGuard &) = delete;
  CrashGuard &operator=(const CrashGuard &) = delete;

private:
  static constexpr std::array kSignals = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
  std::array<struct sigaction, kSignals.size()> previous{};
};

} // namespace mlir::ptx

#endif // TOOLS_PTX_RUN_CRASHGUARD_H
