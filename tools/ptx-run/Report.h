//===- Report.h - The results, printed or written ---------------*- C++ -*-===//

#ifndef TOOLS_PTX_RUN_REPORT_H
#define TOOLS_PTX_RUN_REPORT_H

#include "Job.h"
#include "PTX/Runtime/Comparison.h"

namespace mlir::ptx {

struct Report {
  /// Prints or writes `results`. Given a `reference`, it compares them, and
  /// fails if an output differs.
  llvm::Error give(const LaunchFile &file, const Results &results,
                   const std::optional<Results> &reference) const;

  /// Where to write files; nowhere if it is empty.
  std::string folder;
  bool asNumPy = false;
  bool printsEveryElement = false;
  /// Replaces each buffer's own type in what is printed, unless it is null.
  const ElementType *type = nullptr;
  unsigned repeats = 0;
  Tolerance tolerance;
};

} // namespace mlir::ptx

#endif // TOOLS_PTX_RUN_REPORT_H
