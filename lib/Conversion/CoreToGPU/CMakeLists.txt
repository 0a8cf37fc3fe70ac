ptx_add_library(PTXCoreToGPU
  Arguments.cpp
  CoreToGPU.cpp
  Patterns.cpp
  Preparation.cpp
  Printing.cpp

  LINK_LIBS PTXCoreToLLVM PTXDialect PTXSupport
)
