//===- Isolation.h - Keeps LLVM's habits from the host process --*- C++ -*-===//

#ifndef PTX_CAPI_ISOLATION_H
#define PTX_CAPI_ISOLATION_H

#include "mlir/Support/LLVM.h"

namespace mlir::ptx::capi {

/// Runs `work` on a new thread and waits for it, so that neither the size of
/// the caller's stack nor its floating-point mode matters. If no thread can be
/// had, `work` is not run.
void runOnOwnThread(function_ref<void()> work);

/// Runs `work`. Where LLVM would print and abort, as on a lack of memory, this
/// abandons `work` and all that it holds, and returns the reason. That lasts
/// until the thread's next call. Otherwise it returns null.
const char *catchFatalError(function_ref<void()> work);

} // namespace mlir::ptx::capi

#endif // PTX_CAPI_ISOLATION_H
