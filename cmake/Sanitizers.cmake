# Instruments everything for ASan, UBSan and libFuzzer. Needs Clang.

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "PTX_ENABLE_SANITIZERS needs Clang")
endif()

set(sanitizers -fsanitize=address,undefined,fuzzer-no-link)
add_link_options(${sanitizers})
add_compile_options(${sanitizers} -fno-sanitize-recover=all
  -fno-omit-frame-pointer
  # With these two, the build takes no longer than a release build.
  -fsanitize-address-outline-instrumentation
  -fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/SanitizerIgnoreList.txt
  # MLIR allocates from arenas, where only an assertion sees a wrong cast or
  # index.
  -UNDEBUG -D_GLIBCXX_ASSERTIONS)
