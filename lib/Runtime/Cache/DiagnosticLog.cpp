//===- DiagnosticLog.cpp - Diagnostics to say again -----------------------===//

#include "DiagnosticLog.h"

#include "mlir/AsmParser/AsmParser.h"

using namespace mlir;
using namespace mlir::ptx;

static SavedDiagnostic save(Diagnostic &diagnostic) {
  SavedDiagnostic saved{diagnostic.getSeverity(), "", diagnostic.str(), {}};
  llvm::raw_string_ostream(saved.location) << diagnostic.getLocation();
  for (Diagnostic &note : diagnostic.getNotes())
    saved.notes.push_back(save(note));
  return saved;
}

LogicalResult ptx::recordDiagnostics(MLIRContext *context, DiagnosticLog &log,
                                     function_ref<LogicalResult()> work) {
  ScopedDiagnosticHandler recorder(context, [&](Diagnostic &diagnostic) {
    log.push_back(save(diagnostic));
    return failure();
  });
  return work();
}

static Location parseLocation(StringRef text, MLIRContext *context) {
  auto loc = dyn_cast_if_present<LocationAttr>(parseAttribute(text, context));
  return loc ? loc : UnknownLoc::get(context);
}

void ptx::replayDiagnostics(MLIRContext *context, const DiagnosticLog &log) {
  for (const SavedDiagnostic &saved : log) {
    InFlightDiagnostic diagnostic = context->getDiagEngine().emit(
        parseLocation(saved.location, context), saved.severity);
    diagnostic << saved.message;
    for (const SavedDiagnostic &note : saved.notes)
      diagnostic.attachNote(parseLocation(note.location, context))
          << note.message;
  }
}
