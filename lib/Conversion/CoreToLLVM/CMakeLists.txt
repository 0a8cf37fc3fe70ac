ptx_add_library(PTXCoreToLLVM
  FaultPatterns.cpp
  Lowering.cpp
  MemoryPatterns.cpp
  Variables.cpp

  LINK_LIBS PTXSIMTAnalysis
)
