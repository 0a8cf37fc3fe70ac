ptx_add_library(PTXSIMTDialect
  SIMTDialect.cpp
  SIMTOps.cpp
  TargetDescription.cpp
)
