find_package(SPIRV-Tools REQUIRED CONFIG)

ptx_add_library(PTXCompiler
  ABI.cpp
  Compiler.cpp
  DescribeModule.cpp
  SelectKernels.cpp
  SPIRVBinary.cpp
  LINK_LIBS
  PTXPipelines
  SPIRV-Tools-static
)
