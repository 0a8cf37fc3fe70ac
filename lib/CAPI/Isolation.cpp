//===- Isolation.cpp - Keeps LLVM's habits from the host process ----------===//
//
// The handlers here reach only the library's private copies of LLVM and of the
// C++ runtime. LLVM's CrashRecoveryContext will not serve, since it works only
// together with its signal handlers.
//
//===----------------------------------------------------------------------===//

#include "Isolation.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/ErrorHandling.h"

#include <cfenv>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <new>
#include <pthread.h>

using namespace mlir;
using namespace mlir::ptx;

/// Takes the place of `llvm::sys::RemoveFileOnSignal`, through which lld would
/// replace the host's signal handlers. False means success.
extern "C" bool mlirPtxLeaveSignalsAlone() { return false; }

void capi::runOnOwnThread(function_ref<void()> work) {
  constexpr size_t kStackBytes = size_t(8) << 20;
  auto start = [](void *argument) -> void * {
    std::fesetenv(FE_DFL_ENV);
    (*static_cast<function_ref<void()> *>(argument))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_t thread;
  if (pthread_create(&thread, &attributes, start, &work) == 0)
    pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

static thread_local std::jmp_buf *landing;
static thread_local char fatalReason[256];

[[noreturn]] static void abandon(const char *kind, const char *detail) {
  if (!landing)
    std::abort();
  std::snprintf(fatalReason, sizeof(fatalReason), "%s%s", kind, detail);
  std::longjmp(*landing, 1);
}

static void installHandlers() {
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
    abandon("internal error: ", reason);
  });
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { abandon("out of memory", ""); });
  llvm::install_out_of_memory_new_handler();
}

const char *capi::catchFatalError(function_ref<void()> work) {
  static std::once_flag installed;
  std::call_once(installed, installHandlers);
  std::jmp_buf here;
  landing = &here;
  if (setjmp(here) != 0) {
    landing = nullptr;
    return fatalReason;
  }
  work();
  landing = nullptr;
  return nullptr;
}
