ptx_add_executable(ptx-run ptx-run.cpp CrashGuard.cpp Job.cpp Report.cpp
  LINK_LIBS PTXRuntime PTXToolCommon)
