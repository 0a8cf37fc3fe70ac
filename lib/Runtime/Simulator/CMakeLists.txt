ptx_add_library(PTXSimulator
  Convergence.cpp
  Executable.cpp
  Fiber.cpp
  HostCompiler.cpp
  Launch.cpp
  Memory.cpp
  Rewrite.cpp
  RewriteCalls.cpp
  RewriteMatrix.cpp
  RewriteMemory.cpp
  RewriteSymbols.cpp
  Services.cpp
  SimulatorDevice.cpp

  LINK_LIBS PTXCodeObject PTXCoreToAMDGPU
)
