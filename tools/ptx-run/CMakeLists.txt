ptx_add_executable(ptx-run ptx-run.cpp CrashGuard.cpp
  LINK_LIBS PTXRuntime PTXToolCommon)
