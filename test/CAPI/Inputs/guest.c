// usage: guest TARGET...
// Checks how the library behaves in its host's process. Prints only failures.

#define _GNU_SOURCE
#include "PTX-c/Compiler.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define EXPECT(condition)                                                      \
  ((condition) ? (void)0                                                       \
               : (printf("line %d: %s\n", __LINE__, #condition), exit(1)))

static const char kKernel[] = ".version 8.0\n.target sm_80\n.address_size 64\n"
                              ".entry k(.param .u64 p) {\n"
                              "  .reg .u64 %p; .reg .f32 %x;\n"
                              "  ld.param.u64 %p, [p];\n"
                              "  ld.global.f32 %x, [%p];\n"
                              "  div.rz.f32 %x, %x, 3.0;\n"
                              "  st.global.f32 [%p], %x;\n"
                              "}\n";

static PtxResult *compileFor(const char *target) {
  char option[64];
  snprintf(option, sizeof(option), "--target=%s", target);
  return ptxCompile(kKernel, strlen(kKernel), (const char *[]){option}, 1);
}

static void *compileOnThread(void *target) { return compileFor(target); }

/// The very first calls race, from threads with hardly any stack.
static void testThreads(char **targets, int numTargets) {
  enum { kThreads = 12 };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, sysconf(_SC_THREAD_STACK_MIN) + 16384);
  pthread_t threads[kThreads];
  for (int index = 0; index < kThreads; ++index)
    EXPECT(pthread_create(&threads[index], &attributes, compileOnThread,
                          targets[index % numTargets]) == 0);
  void *results[kThreads];
  for (int index = 0; index < kThreads; ++index)
    pthread_join(threads[index], &results[index]);

  for (int target = 0; target < numTargets; ++target) {
    PtxResult *alone = compileFor(targets[target]);
    size_t size = ptxResultGetBinarySize(alone);
    EXPECT(size != 0 && (uintptr_t)ptxResultGetBinary(alone) % 4 == 0);
    for (int index = target; index < kThreads; index += numTargets) {
      EXPECT(ptxResultGetBinarySize(results[index]) == size);
      EXPECT(memcmp(ptxResultGetBinary(results[index]),
                    ptxResultGetBinary(alone), size) == 0);
      ptxResultDestroy(results[index]);
    }
    ptxResultDestroy(alone);
  }
}

static void testSignalsAreUntouched(void) {
  for (int signal = 1; signal < SIGSYS; ++signal) {
    struct sigaction action;
    sigaction(signal, NULL, &action);
    EXPECT(action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN);
  }
}

static void expectFailure(PtxResult *result, const char *words) {
  EXPECT(!ptxResultSucceeded(result));
  EXPECT(!ptxResultGetBinary(result) && ptxResultGetBinarySize(result) == 0);
  EXPECT(!ptxResultGetABI(result));
  EXPECT(strstr(ptxResultGetLog(result), words));
  EXPECT(ptxResultGetDiagnostic(result, 0)->severity == PtxSeverityError);
  EXPECT(!ptxResultGetDiagnostic(result, ptxResultGetNumDiagnostics(result)));
  ptxResultDestroy(result);
}

static void testBadArguments(void) {
  expectFailure(NULL, "out of memory");
  expectFailure(ptxCompile(NULL, 0, NULL, 0), "empty");
  expectFailure(ptxCompile(kKernel, 1, (const char *[]){NULL}, 1), "option");
  // The text need not end with a zero: this stops short of the last brace.
  expectFailure(ptxCompile(kKernel, strlen(kKernel) - 2, NULL, 0), "error");
}

/// The library has no room for its copy of a large text, and carries on.
static void testLackOfMemory(const char *target) {
  const size_t size = (size_t)1 << 28;
  char *text = calloc(size, 1);
  size_t pages;
  EXPECT(text && fscanf(fopen("/proc/self/statm", "r"), "%zu", &pages) == 1);
  struct rlimit before, tight;
  getrlimit(RLIMIT_AS, &before);
  tight = before;
  tight.rlim_cur = pages * sysconf(_SC_PAGESIZE) + size / 2;
  EXPECT(setrlimit(RLIMIT_AS, &tight) == 0);

  char option[64];
  snprintf(option, sizeof(option), "--target=%s", target);
  PtxResult *result = ptxCompile(text, size, (const char *[]){option}, 1);
  EXPECT(result);
  expectFailure(result, "out of memory");
  setrlimit(RLIMIT_AS, &before);
  EXPECT(ptxResultSucceeded(compileFor(target)));
}

int main(int argc, char **argv) {
  EXPECT(strchr(ptxGetVersion(), '.'));
  testThreads(argv + 1, argc - 1);
  testSignalsAreUntouched();
  testBadArguments();
  testLackOfMemory(argv[argc - 1]);
  return 0;
}
