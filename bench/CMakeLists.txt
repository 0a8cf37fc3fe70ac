# Every build compiles the benchmark, which uses the conversions' own headers.
# It is linked only on demand.
ptx_add_executable(ptx-bench-upstream upstream.cpp LINK_LIBS PTXCompiler PTXSyntax)
ptx_use_fast_allocator(ptx-bench-upstream)
set_target_properties(ptx-bench-upstream PROPERTIES EXCLUDE_FROM_ALL ON)
target_include_directories(ptx-bench-upstream-main PRIVATE
  ${PROJECT_SOURCE_DIR}/lib/Conversion)
