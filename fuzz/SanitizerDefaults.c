//===- SanitizerDefaults.c - Options of every sanitized tool --------------===//
//
// A finding aborts, so that a test cannot take it for an expected error.
//
//===----------------------------------------------------------------------===//

// MLIR's libraries are not instrumented, and so do not undo the poisoning that
// the same allocators do where our code inlines them.
const char *__asan_default_options(void) {
  return "abort_on_error=1:allow_user_poisoning=0";
}

const char *__ubsan_default_options(void) {
  return "abort_on_error=1:print_stacktrace=1";
}

// Drivers leak. One that has been unloaded by the end has no name.
const char *__lsan_default_suppressions(void) {
  return "leak:<unknown module>\n"
         "leak:Intel::OpenCL\n"
         "leak:libcuda.so\n"
         "leak:libLLVM*.so\n";
}

const char *__lsan_default_options(void) { return "print_suppressions=0"; }
