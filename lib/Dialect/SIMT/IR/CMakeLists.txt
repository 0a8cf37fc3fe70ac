ptx_add_library(PTXSIMTDialect
  Interfaces.cpp
  SIMTDialect.cpp
  SIMTOps.cpp
  SIMTProductOps.cpp
  TargetDescription.cpp
)
