ptx_add_library(PTXSIMTDialect
  SIMTDialect.cpp
  SIMTOps.cpp
  SIMTProductOps.cpp
  TargetDescription.cpp
)
