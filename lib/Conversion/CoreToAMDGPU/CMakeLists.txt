ptx_add_library(PTXCoreToAMDGPU
  CallGraph.cpp
  CallPatterns.cpp
  Chip.cpp
  CoreToAMDGPU.cpp
  Functions.cpp
  KernargLayout.cpp
  MathPatterns.cpp
  MatrixUnits.cpp
  ModuleInfo.cpp
  PropagateExits.cpp
  RebuildPointers.cpp
  ThreadPatterns.cpp

  LINK_LIBS PTXCoreToLLVM PTXSIMTDialect PTXSupport
)
