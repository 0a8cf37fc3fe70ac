// usage: compile OUTPUT INPUT [OPTION...]
// Prints the diagnostics as records, then the log, then the ABI.

#include "PTX-c/Compiler.h"

#include <stdio.h>

int main(int argc, char **argv) {
  static char text[1 << 16];
  size_t size = fread(text, 1, sizeof(text), fopen(argv[2], "rb"));
  PtxResult *result =
      ptxCompile(text, size, (const char *const *)argv + 3, argc - 3);

  const char *severities[] = {"error", "warning", "remark", "note"};
  for (size_t index = 0; index < ptxResultGetNumDiagnostics(result); ++index) {
    const PtxDiagnostic *each = ptxResultGetDiagnostic(result, index);
    printf("[%s|%s|%u|%u|%s]\n", severities[each->severity], each->file,
           each->line, each->column, each->message);
  }
  fputs(ptxResultGetLog(result), stdout);
  bool succeeded = ptxResultSucceeded(result);
  if (succeeded) {
    fputs(ptxResultGetABI(result), stdout);
    fwrite(ptxResultGetBinary(result), 1, ptxResultGetBinarySize(result),
           fopen(argv[1], "wb"));
  }
  ptxResultDestroy(result);
  return !succeeded;
}
