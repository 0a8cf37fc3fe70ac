//===- Harness.h - What the fuzzers share -----------------------*- C++ -*-===//

#ifndef FUZZ_HARNESS_H
#define FUZZ_HARNESS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::ptx::fuzz {

/// Ends the process with a finding unless `holds`.
void require(bool holds, const Twine &otherwise);

/// The context and the errors of one input.
class Trial {
public:
  Trial();

  MLIRContext *getContext() const { return context; }

  OwningOpRef<ModuleOp> importText(StringRef ptx) const;

  /// Requires that there are errors exactly if `result` is a failure.
  void requireErrorsMatch(LogicalResult result) const;

  /// Requires that each error has a place in a file.
  void requireLocatedErrors() const;

  /// Requires that no error is about the compiler's own IR, of which the author
  /// of a PTX file knows nothing.
  void requireNoInternalError() const;

  /// The messages of the errors so far, one to a line.
  const std::string &getErrors() const { return errors; }

private:
  void record(Diagnostic &diagnostic);

  MLIRContext *context;
  ScopedDiagnosticHandler handler;
  std::string errors;
  bool hasUnlocatedError = false;
};

} // namespace mlir::ptx::fuzz

#endif // FUZZ_HARNESS_H
