ptx_add_library(PTXToolCommon CompileFlags.cpp Progress.cpp Tool.cpp
  LINK_LIBS PTXCompiler)
target_include_directories(PTXToolCommon INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..)
set_source_files_properties(CompileFlags.cpp PROPERTIES
  COMPILE_DEFINITIONS PTX_VERSION="${PROJECT_VERSION}")
