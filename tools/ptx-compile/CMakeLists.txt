ptx_add_executable(ptx-compile ptx-compile.cpp
  LINK_LIBS PTXSyntax PTXToolCommon)
ptx_use_fast_allocator(ptx-compile)
