ptx_add_library(PTXCoreToAMDGPU
  CallGraph.cpp
  CallPatterns.cpp
  Chip.cpp
  CoreToAMDGPU.cpp
  Functions.cpp
  KernargLayout.cpp
  Lowering.cpp
  MathPatterns.cpp
  MatrixUnits.cpp
  MemoryPatterns.cpp
  PropagateExits.cpp
  RebuildPointers.cpp
  ThreadPatterns.cpp
  Variables.cpp

  LINK_LIBS PTXSIMTDialect PTXSupport
)
