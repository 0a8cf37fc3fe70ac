//===- DiagnosticLog.h - Diagnostics to say again ---------------*- C++ -*-===//

#ifndef PTX_RUNTIME_CACHE_DIAGNOSTICLOG_H
#define PTX_RUNTIME_CACHE_DIAGNOSTICLOG_H

#include "mlir/IR/Diagnostics.h"

namespace mlir::ptx {

/// A diagnostic that needs no context.
struct SavedDiagnostic {
  DiagnosticSeverity severity = DiagnosticSeverity::Note;
  /// In MLIR's syntax.
  std::string location;
  std::string message;
  std::vector<SavedDiagnostic> notes;
};

using DiagnosticLog = std::vector<SavedDiagnostic>;

/// Runs `work`, whose diagnostics are both reported and added to `log`.
LogicalResult recordDiagnostics(MLIRContext *context, DiagnosticLog &log,
                                function_ref<LogicalResult()> work);

void replayDiagnostics(MLIRContext *context, const DiagnosticLog &log);

} // namespace mlir::ptx

#endif // PTX_RUNTIME_CACHE_DIAGNOSTICLOG_H
