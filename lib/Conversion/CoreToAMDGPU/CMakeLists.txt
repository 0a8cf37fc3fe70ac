ptx_add_library(PTXCoreToAMDGPU
  CallPatterns.cpp
  CheckStack.cpp
  Chip.cpp
  CoreToAMDGPU.cpp
  Functions.cpp
  KernargLayout.cpp
  MathPatterns.cpp
  MatrixUnits.cpp
  ModuleInfo.cpp
  RebuildPointers.cpp
  RoundingMode.cpp
  ThreadPatterns.cpp

  LINK_LIBS PTXCoreToLLVM PTXSIMTTransforms PTXSupport
)
